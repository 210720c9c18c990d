import QtQuick
import Covey.Controls
import Covey.Editor

RowBase {
    id: base

    readonly property string entityId: row.path.split(".")[0]
    readonly property EntityActions actions: panel.editor.actions
    readonly property bool isInstance: Array.from(actions.traits).includes("instance")

    implicitHeight: lineage.y + (lineage.visible ? lineage.height + Theme.space : 0)

    TextBox {
        id: name
        objectName: "edit " + base.row.path
        x: 2 * Theme.space
        y: (lineage.y - height) / 2
        width: idLabel.x - x - 2 * Theme.space
        height: Theme.barHeight - 2
        font: Theme.title
        value: base.row.shown || base.entityId
        Accessible.name: qsTr("Name")
        onTyped: text => base.row.type("", text)

        background: Well {
            visible: name.hovered || name.activeFocus
            focused: name.activeFocus
        }
    }

    Label {
        id: idLabel
        anchors.right: parent.right
        anchors.rightMargin: 3 * Theme.space
        width: Math.min(Math.ceil(implicitWidth), base.width / 3)
        height: lineage.y
        text: base.entityId
        font: Theme.small
        color: Theme.faintText
    }

    Label {
        id: lineage
        objectName: "lineage"
        x: 4 * Theme.space
        y: Theme.barHeight + 3 * Theme.space
        width: relative.x - x - Theme.space
        height: Theme.controlHeight
        visible: text !== ""
        text: base.actions.lineage
        color: Theme.axisZ
    }
    Button {
        id: relative
        objectName: "relative"
        anchors.right: parent.right
        anchors.rightMargin: 2 * Theme.space
        y: lineage.y
        height: lineage.height
        visible: lineage.visible
        text: base.isInstance ? qsTr("Edit template") : qsTr("Place instances")
        onClicked: base.isInstance ? base.actions.selectTemplate() : base.actions.placeInstances()
    }
}
