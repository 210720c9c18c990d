import QtQuick
import QtQuick.Templates as T

T.ScrollBar {
    id: bar

    implicitWidth: 2 * Theme.space
    implicitHeight: 2 * Theme.space
    padding: 2
    minimumSize: 0.05
    visible: size < 1
    hoverEnabled: true

    contentItem: Rectangle {
        radius: Math.min(width, height) / 2
        color: bar.hovered || bar.pressed ? Theme.faintText : Theme.line
    }
}
