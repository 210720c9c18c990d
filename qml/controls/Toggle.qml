import QtQuick
import QtQuick.Templates as T

// It shows `on` and reports clicks; the value is kept elsewhere.
T.AbstractButton {
    id: box

    property bool on
    property bool mixed

    implicitWidth: 30
    implicitHeight: Theme.controlHeight
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.CheckBox
    Accessible.checked: on
    Keys.onReturnPressed: clicked()

    contentItem: Item {
        Rectangle {
            anchors.verticalCenter: parent.verticalCenter
            width: 30
            height: 16
            radius: 8
            color: box.on && !box.mixed ? Theme.accent : Theme.sunken
            border.color: box.visualFocus ? Theme.text : box.on ? Theme.accent : Theme.line

            Rectangle {
                x: box.mixed ? 9 : box.on ? 16 : 2
                y: 2
                width: 12
                height: 12
                radius: 6
                color: box.on && !box.mixed ? Theme.sunken : Theme.faintText
            }
        }
    }
}
