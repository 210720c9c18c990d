import QtQuick
import Covey.Controls
import Covey.Editor

RowBase {
    id: base

    readonly property real lineHeight: Theme.controlHeight + Theme.space

    implicitHeight: lineHeight + (detail.visible ? detail.height : 0)

    Rectangle {
        anchors.fill: parent
        visible: grip.pressed
        color: Theme.hover
    }

    Heading {
        x: base.labelX - Theme.space
        width: (rowHover.hovered || base.row.muted || base.row.pickable || base.row.audible || base.row.keying > 1 ? buttons.x : base.row.editor ? base.editorX : base.buttonX) - x
        height: base.lineHeight
        row: base.row
        color: base.row.muted ? Theme.faintText : base.row.overrides ? Theme.axisZ : Theme.text
    }

    Label {
        id: detail
        objectName: "detail " + base.row.path
        x: base.labelX + 3 * Theme.space
        y: base.lineHeight - Theme.space
        width: base.buttonX - x
        visible: text !== ""
        text: base.row.detail
        font: Theme.small
        color: Theme.faintText
        wrapMode: Text.Wrap
        maximumLineCount: 3
    }

    // Drags the item to another's place. Up and Down move it by one.
    MouseArea {
        id: grip

        function rowAt(atY: real): InspectorRow {
            return base.panel.rowAt(mapToItem(base.panel, 0, atY).y);
        }

        objectName: "grip " + base.row.path
        x: base.labelX - 4 * Theme.space
        width: 3.5 * Theme.space
        height: base.lineHeight
        visible: base.row.movable
        cursorShape: Qt.SizeVerCursor
        preventStealing: true
        activeFocusOnTab: true
        Accessible.role: Accessible.Grip
        Accessible.name: qsTr("Move %1").arg(base.row.label)
        Keys.onUpPressed: base.row.moveBy(-1)
        Keys.onDownPressed: base.row.moveBy(1)
        onPositionChanged: mouse => base.panel.landing = base.row.canMoveTo(rowAt(mouse.y)) ? rowAt(mouse.y) : null
        onCanceled: base.panel.landing = null
        onReleased: {
            const landing = base.panel.landing;
            base.panel.landing = null;
            base.row.moveTo(landing);
        }

        Icon {
            anchors.centerIn: parent
            name: "grip"
            size: 14
            opacity: grip.activeFocus ? 1 : rowHover.hovered ? 0.7 : 0.2
        }
    }

    FieldButtons {
        id: buttons
        x: (base.row.editor ? base.editorX : base.buttonX) - width - 1
        y: 3
        row: base.row
        lit: rowHover.hovered
    }

    ValueLoader {
        x: base.editorX
        y: 2
        width: base.buttonX - x - 2
        opacity: base.row.muted ? 0.4 : 1
        row: base.row
    }

    HoverHandler {
        id: rowHover
    }

    RowButton {
        objectName: "reset " + base.row.path
        x: base.buttonX
        y: 3
        visible: base.row.overrides
        iconName: "reset"
        text: qsTr("Revert %1 to the template's").arg(base.row.label)
        onClicked: base.row.reset()
    }
    RemoveButton {
        x: base.buttonX
        y: 3
        visible: row.removable && !row.overrides
        row: base.row
    }
}
