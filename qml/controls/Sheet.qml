import QtQuick
import QtQuick.Templates as T

// A modal card in the middle of the window.
T.Popup {
    property real wantedWidth: 440

    x: Math.round((parent.width - width) / 2)
    y: Math.round((parent.height - height) / 2.5)
    width: Math.min(wantedWidth, parent.width - 4 * Theme.space)
    implicitHeight: contentItem.implicitHeight + 2 * padding
    padding: 5 * Theme.space
    // Qt 6.4 keeps the wheel from a list over a modal popup. The list is modal itself.
    modal: Theme.openList === null
    dim: true
    focus: true
    closePolicy: T.Popup.NoAutoClose
    background: Card {}

    T.Overlay.modal: Rectangle {
        color: Theme.veil
    }
    T.Overlay.modeless: Rectangle {
        color: Theme.veil
    }
}
