import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: editor.height + Theme.space

    HoverHandler {
        id: rowHover
    }

    Rectangle {
        objectName: "override " + base.row.path
        x: base.labelX - 2 * Theme.space
        y: 1.5 * Theme.space
        width: 2
        height: Theme.controlHeight - 2 * Theme.space
        visible: base.row.overrides
        color: Theme.axisZ
    }

    Label {
        x: base.labelX
        width: (rowHover.hovered || base.row.pickable || base.row.keying > 1 ? buttons.x : base.editorX - Theme.space) - x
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

    FieldButtons {
        id: buttons
        x: base.editorX - width - 1
        y: 3
        row: base.row
        lit: rowHover.hovered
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
        text: (base.row.overrides ? qsTr("Revert %1 to the template's") : qsTr("Reset %1")).arg(base.row.label)
        onClicked: base.row.reset()
    }
}
