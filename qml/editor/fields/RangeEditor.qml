pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Row {
    id: editor

    required property InspectorRow row

    spacing: Theme.space

    Repeater {
        model: [qsTr("%1, least"), qsTr("%1, most")]

        NumberEditor {
            required property int index
            required property string modelData

            width: (editor.width - editor.spacing) / 2
            row: editor.row
            part: String(index)
            shown: editor.row.shown[index]
            name: modelData.arg(editor.row.label)
        }
    }
}
