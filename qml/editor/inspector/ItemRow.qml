import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: Theme.controlHeight + Theme.space

    Heading {
        x: base.labelX - Theme.space
        width: (base.row.editor ? base.editorX : base.buttonX) - x - Theme.space
        height: parent.height
        row: base.row
    }

    ValueLoader {
        x: base.editorX
        y: 2
        width: base.buttonX - x - 2
        row: base.row
    }

    HoverHandler {
        id: rowHover
    }

    RowButton {
        objectName: "move up " + base.row.path
        x: (base.row.editor ? base.editorX : base.buttonX) - width - 2
        y: 3
        visible: base.row.movesUp
        opacity: hovered || visualFocus ? 1 : rowHover.hovered ? 0.6 : 0
        iconName: "up"
        text: qsTr("Move %1 up").arg(base.row.label)
        onClicked: base.row.moveUp()
    }

    RemoveButton {
        x: base.buttonX
        y: 3
        row: base.row
    }
}
