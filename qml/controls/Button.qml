import QtQuick
import QtQuick.Templates as T

T.Button {
    id: button

    readonly property Command command: action as Command
    property string iconName: command ? command.iconName : ""
    property string tip: !command ? "" : command.keys ? qsTr("%1  (%2)").arg(command.text).arg(command.keys) : command.text
    property bool showsText: true
    property int iconSize: 16
    property bool primary
    // Shown as switched on, for a button whose state is kept elsewhere.
    property bool active: command !== null && command.marked

    implicitWidth: showsText ? content.implicitWidth + 6 * Theme.space : implicitHeight
    implicitHeight: Theme.controlHeight + Theme.space
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.4
    Accessible.name: text
    Keys.onReturnPressed: action ? action.trigger(button) : clicked()

    contentItem: Item {
        implicitWidth: content.implicitWidth

        Row {
            id: content
            anchors.centerIn: parent
            spacing: 1.5 * Theme.space

            Icon {
                anchors.verticalCenter: parent.verticalCenter
                visible: button.iconName !== ""
                name: button.iconName
                size: button.iconSize
                opacity: button.hovered || button.active ? 1 : 0.75
            }
            Label {
                anchors.verticalCenter: parent.verticalCenter
                visible: button.showsText
                text: button.text
                font: button.primary ? Theme.strong : Theme.body
                color: button.primary ? Theme.sunken : Theme.text
            }
        }
    }

    background: Rectangle {
        radius: Theme.radius
        color: button.primary ? Theme.accent : button.active ? Theme.accentWash : button.flat ? "transparent" : Theme.raised
        border.width: button.visualFocus || button.active ? 1 : 0
        border.color: button.visualFocus ? Theme.text : Theme.accent

        Rectangle {
            anchors.fill: parent
            radius: Theme.radius
            color: Theme.hover
            visible: button.hovered && !button.down
        }
    }

    Tip {
        text: button.tip
        visible: button.hovered && !button.down && text !== ""
    }
}
