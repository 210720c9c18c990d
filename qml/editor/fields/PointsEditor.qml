pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Column {
    id: editor

    required property InspectorRow row
    readonly property var points: row.shown
    readonly property var noNumber: ({ text: "", placeholder: "", share: 0 })
    readonly property bool isPath: points.length > 0 && points[0].length > 3
    readonly property int pitch: Theme.controlHeight + 2

    spacing: 2

    Row {
        x: list.x + 6 * Theme.space
        height: Theme.controlHeight
        visible: editor.isPath

        Repeater {
            model: ["", "", "", qsTr("Radius"), qsTr("Wait, s")]

            Label {
                required property string modelData

                width: (list.width - 6 * Theme.space) / 5
                height: Theme.controlHeight
                horizontalAlignment: Text.AlignHCenter
                text: modelData
                font: Theme.small
                color: Theme.faintText
            }
        }
    }

    ScrollList {
        id: list
        // It reaches into the labels' column, to have room for five numbers and a button.
        x: -(editor.isPath ? 27 : 16) * Theme.space
        width: editor.width - x
        height: Math.min(count, 8.5) * editor.pitch
        model: editor.points.length
        interactive: count > 8

        delegate: Item {
            id: point

            required property int index

            width: list.width
            height: editor.pitch

            RowButton {
                iconName: "remove"
                text: qsTr("Remove point %1").arg(point.index)
                onClicked: editor.row.removePart(point.index)
            }
            VectorEditor {
                x: 6 * Theme.space
                width: list.width - x - (list.interactive ? 2 * Theme.space : 0)
                unit: ""
                row: editor.row
                part: point.index + "."
                shown: editor.points[point.index] ?? [editor.noNumber, editor.noNumber, editor.noNumber]
            }
        }
    }

    Button {
        objectName: "add point"
        width: parent.width
        height: Theme.controlHeight
        text: qsTr("Add point")
        onClicked: {
            editor.row.addPart();
            list.positionViewAtEnd();
        }
    }
}
