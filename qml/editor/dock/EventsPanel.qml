pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

// The latest events. A click on one goes to that moment and that member.
ColumnLayout {
    id: panel

    required property Editor editor

    component Cell: Label {
        height: Theme.controlHeight - 2
    }

    spacing: Theme.space

    Item {
        Layout.fillWidth: true
        Layout.leftMargin: 2 * Theme.space
        Layout.rightMargin: 2 * Theme.space
        implicitHeight: Theme.controlHeight

        TextBox {
            id: filter
            objectName: "event filter"
            width: 65 * Theme.space
            value: panel.editor.events.filter
            placeholderText: qsTr("Filter, as in: guard -contact")
            Accessible.name: qsTr("Filter the events")
            onTextChanged: panel.editor.events.filter = text
        }
        NumberBox {
            id: amount

            property real number: 1

            objectName: "event value"
            anchors.right: sender.left
            anchors.rightMargin: Theme.space
            width: 16 * Theme.space
            visible: sender.visible
            name: qsTr("The value that is sent")
            text: String(number)
            onTyped: typedText => number = Math.abs(Number(typedText.replace(",", "."))) <= 1e9 ? Number(typedText.replace(",", ".")) : number
        }
        Button {
            id: sender
            objectName: "send event"
            anchors.right: parent.right
            implicitHeight: Theme.controlHeight
            visible: panel.editor.events.declared.length > 0
            text: qsTr("Send…")
            tip: qsTr("Sends one of the game's events, with this value, to the selected member or else to everyone.")
            onClicked: names.offer(Array.from(panel.editor.events.declared).map(name => ({ key: name, label: name })))

            OptionMenu {
                id: names
                width: 170
                onChosen: key => panel.editor.events.send(key, amount.number)
            }
        }
    }

    ScrollList {
        id: list

        readonly property var rows: visible ? panel.editor.events.rows : []

        Layout.fillWidth: true
        Layout.fillHeight: true
        model: rows

        delegate: ListRow {
            id: event

            required property int index
            required property var modelData

            objectName: "event " + index
            width: list.width
            height: Theme.controlHeight - 2
            Accessible.name: modelData.who + " " + modelData.name
            onPressed: panel.editor.events.visit(modelData.time, modelData.entity, modelData.index)
            Keys.onReturnPressed: panel.editor.events.visit(modelData.time, modelData.entity, modelData.index)

            contentItem: Row {
                Cell {
                    width: 80
                    text: panel.editor.timeline.frameRate > 0 ? qsTr("%1 f").arg(Math.floor(event.modelData.time * panel.editor.timeline.frameRate + 1e-6))
                                                             : qsTr("%1 s").arg(event.modelData.time.toLocaleString(Qt.locale(), "f", 2))
                    color: Theme.faintText
                }
                Cell {
                    width: 190
                    text: event.modelData.who
                }
                Cell {
                    width: 110
                    text: event.modelData.name
                    color: Theme.accent
                }
                Cell {
                    width: list.width - 410
                    text: event.modelData.detail
                    color: Theme.mutedText
                }
            }
        }

        EmptyNote {
            parent: list
            visible: list.count === 0
            text: filter.text !== "" ? qsTr("No event has these words.") : qsTr("Changes of state, contacts and sent events show here as the scene plays.")
        }
    }
}
