import Covey.Controls
import Covey.Editor

Command {
    required property Viewport viewport
    required property int tool

    marked: viewport.tool === tool
    onTriggered: viewport.tool = tool
}
