import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

// How an entity looks in the outliner. The pointer is the delegate's business.
MouseArea {
    id: row

    required property Editor editor
    required property string entity
    required property string label
    required property string iconName
    required property int depth
    required property string members
    readonly property bool selected: editor.selection.revision > 0 && editor.selection.has(entity)
    readonly property bool hidden: entity in editor.selection.hidden
    readonly property bool locked: entity in editor.selection.locked
    // Where a drag would land: before it (-1), on it (0) or after it (1). With 2, not here.
    property int landing: 2

    function beginRenaming(): void {
        name.visible = true;
        name.forceActiveFocus();
    }

    component Switch: RowButton {
        implicitHeight: Theme.controlHeight - 4
        focusPolicy: Qt.NoFocus
    }

    objectName: "outliner " + label
    height: Theme.controlHeight + 2
    acceptedButtons: Qt.LeftButton | Qt.RightButton
    preventStealing: true
    Accessible.role: Accessible.ListItem
    Accessible.name: label

    HoverHandler {
        id: hover
    }

    Rectangle {
        anchors.fill: parent
        anchors.leftMargin: Theme.space
        anchors.rightMargin: Theme.space
        radius: Theme.radius
        color: row.selected ? Theme.accentWash : hover.hovered ? Theme.hover : "transparent"
        border.color: Theme.accent
        border.width: row.landing === 0 ? 1 : 0
    }
    Rectangle {
        x: content.x
        y: row.landing < 0 ? -1 : parent.height - 1
        width: content.width
        height: 2
        visible: Math.abs(row.landing) === 1
        color: Theme.accent
    }

    RowLayout {
        id: content
        anchors.fill: parent
        anchors.leftMargin: (3 + 3 * Math.min(row.depth, 6)) * Theme.space
        anchors.rightMargin: 2 * Theme.space
        spacing: 0

        Icon {
            Layout.rightMargin: 2 * Theme.space
            name: row.iconName
            opacity: row.hidden ? 0.35 : 0.8
        }
        Label {
            Layout.fillWidth: true
            text: row.label
            color: row.hidden ? Theme.faintText : Theme.text
        }
        Label {
            rightPadding: Theme.space
            visible: !hover.hovered
            text: row.members
            font: Theme.small
            color: Theme.mutedText
        }
        Switch {
            objectName: "lock " + row.label
            visible: row.entity !== "" && (row.locked || hover.hovered)
            opacity: row.locked ? 1 : 0.5
            iconName: "lock"
            text: row.locked ? qsTr("Unlock  (L)") : qsTr("Lock, so that the viewport cannot pick it  (L)")
            onClicked: row.editor.selection.toggleLocked(row.entity)
        }
        Switch {
            objectName: "hide " + row.label
            visible: row.entity !== "" && (row.hidden || hover.hovered)
            opacity: row.hidden ? 1 : 0.5
            iconName: row.hidden ? "hidden" : "eye"
            text: row.hidden ? qsTr("Show  (H)") : qsTr("Hide in the editor  (H)")
            onClicked: row.editor.selection.toggleHidden(row.entity)
        }
    }

    TextBox {
        id: name
        x: content.x + 4 * Theme.space
        y: 1
        width: parent.width - x - Theme.space
        visible: false
        value: row.label
        Accessible.name: qsTr("Name")
        onTyped: text => Qt.callLater(row.editor.actions.rename, row.entity, text)
        onActiveFocusChanged: if (!activeFocus) visible = false
    }
}
