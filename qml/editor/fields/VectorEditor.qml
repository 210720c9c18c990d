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
    property string unit: row.unit

    spacing: 2

    Repeater {
        model: editor.shown.length

        NumberEditor {
            required property int index

            objectName: "edit " + editor.row.path + "." + part
            width: (editor.width + editor.spacing) / editor.shown.length - editor.spacing
            row: editor.row
            unit: editor.unit
            part: editor.part + index
            shown: editor.shown[index] ?? editor.shown[0]
            name: editor.row.label + " " + ["X", "Y", "Z", qsTr("radius"), qsTr("wait")][index]
            mark: [Theme.axisX, Theme.axisY, Theme.axisZ, Theme.faintText, Theme.accent][index]
        }
    }
}
