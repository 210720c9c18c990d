pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Row {
    id: editor

    required property InspectorRow row
    // Which vector of the row's value this is, with a dot after it, and how that is shown.
    property string part: ""
    property var shown: row.shown

    spacing: 2

    Repeater {
        model: 3

        NumberEditor {
            required property int index

            width: (editor.width - 2 * editor.spacing) / 3
            row: editor.row
            part: editor.part + index
            shown: editor.shown[index]
            name: editor.row.label + " " + "XYZ"[index]
            mark: [Theme.axisX, Theme.axisY, Theme.axisZ][index]
        }
    }
}
