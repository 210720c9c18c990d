import QtQuick
import Covey.Controls
import Covey.Editor

ColorBox {
    required property InspectorRow row
    // Which color of the row's value this is, and how that is shown.
    property string part: ""
    property var shown: row.shown

    name: row.label
    color: shown.color
    text: shown.text
    placeholder: shown.placeholder

    onTyped: text => row.type(part, text)
    onDragged: color => row.dragColor(part, color)
    onDragEnded: row.endDrag()
}
