import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

T.AbstractButton {
    id: editor

    required property InspectorRow row

    implicitHeight: Theme.controlHeight
    leftPadding: 2 * Theme.space
    rightPadding: 6 * Theme.space
    hoverEnabled: true
    focusPolicy: Qt.StrongFocus
    Accessible.role: Accessible.ComboBox
    Accessible.name: row.label
    Keys.onReturnPressed: clicked()
    Keys.onDownPressed: clicked()
    onClicked: menu.offer(row.options())

    contentItem: Label {
        text: editor.row.shown.text
    }

    background: Well {
        focused: editor.visualFocus || menu.visible
        hovered: editor.hovered

        Icon {
            anchors.right: parent.right
            anchors.rightMargin: 1.5 * Theme.space
            anchors.verticalCenter: parent.verticalCenter
            name: "chevron"
            size: 12
            rotation: 90
            opacity: 0.5
        }
    }

    OptionMenu {
        id: menu
        width: editor.width
        currentKey: editor.row.shown.key
        onChosen: key => editor.row.choose(key)
    }
}
