import QtQuick
import Covey.Controls

RowBase {
    id: base

    readonly property string entityId: row.path.split(".")[0]

    implicitHeight: Theme.barHeight + 3 * Theme.space

    TextBox {
        id: name
        objectName: "edit " + base.row.path
        x: 2 * Theme.space
        anchors.verticalCenter: parent.verticalCenter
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
        height: parent.height
        text: base.entityId
        font: Theme.small
        color: Theme.faintText
    }
}
