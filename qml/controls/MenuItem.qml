import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

T.MenuItem {
    id: item

    readonly property Command command: action as Command
    property string keys: command ? command.keys : ""
    property bool marked: command !== null && command.marked

    implicitHeight: Theme.controlHeight + Theme.space
    leftPadding: 2.5 * Theme.space
    rightPadding: 2 * Theme.space
    hoverEnabled: true

    contentItem: RowLayout {
        Label {
            Layout.fillWidth: true
            text: item.text
            color: item.enabled ? Theme.text : Theme.faintText
        }
        Label {
            text: item.keys
            color: Theme.faintText
        }
        Icon {
            visible: name !== ""
            name: item.subMenu ? "chevron" : item.marked ? "check" : ""
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: item.highlighted && item.enabled ? Theme.accentWash : "transparent"
    }
}
