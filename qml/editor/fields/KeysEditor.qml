pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The time of each key. Its value is set in its own field, with the playhead on it.
Column {
    id: editor

    required property InspectorRow row

    spacing: 2

    Repeater {
        model: editor.row.shown.length

        Row {
            id: key

            required property int index

            NumberEditor {
                width: editor.width - remover.width
                row: editor.row
                part: key.index + ".0"
                shown: editor.row.shown[key.index]?.[0] ?? { text: "", placeholder: "", share: 0 }
            }
            RowButton {
                id: remover
                iconName: "remove"
                text: qsTr("Remove key %1").arg(key.index)
                onClicked: editor.row.removePart(key.index)
            }
        }
    }
    Label {
        height: Theme.controlHeight
        visible: editor.row.shown.length === 0
        text: qsTr("None yet")
        color: Theme.faintText
    }
}
