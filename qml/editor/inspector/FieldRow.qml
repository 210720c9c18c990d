import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: editor.height + Theme.space

    HoverHandler {
        id: rowHover
    }

    Label {
        x: base.labelX
        width: base.editorX - x - Theme.space
        height: Theme.controlHeight + Theme.space
        text: base.row.label
        // What differs from its default stands out.
        color: base.row.resettable ? Theme.text : Theme.mutedText

        HoverHandler {
            id: labelHover
        }
        Tip {
            text: base.row.help
            visible: labelHover.hovered
        }
    }

    ValueLoader {
        id: editor
        x: base.editorX
        y: 2
        width: base.buttonX - x - 2
        row: base.row
    }

    RowButton {
        objectName: "reset " + base.row.path
        x: base.buttonX
        y: 3
        visible: base.row.resettable
        opacity: hovered || visualFocus ? 1 : rowHover.hovered ? 0.6 : 0
        iconName: "reset"
        text: qsTr("Reset %1").arg(base.row.label)
        onClicked: base.row.reset()
    }
}
