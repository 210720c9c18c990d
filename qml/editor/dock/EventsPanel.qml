pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The latest events. A click on one goes to that moment and that member.
ScrollList {
    id: list

    required property Editor editor
    readonly property var rows: visible ? editor.events.rows : []

    component Cell: Label {
        height: Theme.controlHeight - 2
    }

    model: rows

    delegate: ListRow {
        id: event

        required property int index
        required property var modelData

        objectName: "event " + index
        width: list.width
        height: Theme.controlHeight - 2
        Accessible.name: modelData.who + " " + modelData.name
        onPressed: list.editor.events.visit(modelData.time, modelData.entity, modelData.index)
        Keys.onReturnPressed: list.editor.events.visit(modelData.time, modelData.entity, modelData.index)

        contentItem: Row {
            Cell {
                width: 80
                text: list.editor.timeline.frameRate > 0 ? qsTr("%1 f").arg(Math.floor(event.modelData.time * list.editor.timeline.frameRate + 1e-6))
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
        text: qsTr("Changes of state, contacts and sent events show here as the scene plays.")
    }
}
