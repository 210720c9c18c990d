import QtQuick
import Covey.Controls
import Covey.Editor

NumberBox {
    required property InspectorRow row
    // Which number of the row's value this is, and how that is shown.
    property string part: ""
    property var shown: row.shown

    name: row.label
    text: shown.text
    placeholder: shown.placeholder
    share: shown.share
    unit: row.unit

    onTyped: text => row.type(part, text)
    onDragged: pixels => row.drag(part, pixels)
    onDragEnded: row.endDrag()
}
