import QtQuick
import QtQuick.Templates as T

// From 0 to 1.
T.Slider {
    id: slider

    implicitHeight: Theme.controlHeight - 2
    stepSize: 0.01
    hoverEnabled: true
    // A click leaves the keys with the scene.
    focusPolicy: Qt.TabFocus

    background: Rectangle {
        y: (slider.height - height) / 2
        height: 3
        radius: 1.5
        color: Theme.line

        Rectangle {
            width: slider.visualPosition * parent.width
            height: parent.height
            radius: 1.5
            color: Theme.accent
        }
    }

    handle: Rectangle {
        x: slider.visualPosition * (slider.width - width)
        y: (slider.height - height) / 2
        width: 12
        height: 12
        radius: 6
        color: slider.hovered || slider.pressed ? Theme.text : Theme.mutedText
    }
}
