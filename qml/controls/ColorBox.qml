import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// A swatch that opens a picker, and the color as text.
RowLayout {
    id: box

    property color color
    property string text
    property string placeholder
    property string name
    property bool hasAlpha

    signal typed(string text)
    signal dragged(color color)
    signal dragEnded

    spacing: Theme.space

    T.AbstractButton {
        objectName: "swatch"
        implicitWidth: 36
        implicitHeight: Theme.controlHeight
        focusPolicy: Qt.NoFocus
        Accessible.name: qsTr("Pick %1").arg(box.name)
        onClicked: picker.open()

        background: Rectangle {
            radius: Theme.radius
            color: box.color
            border.color: Theme.line
        }

        ColorPicker {
            id: picker
            color: box.color
            hasAlpha: box.hasAlpha
            onDragged: color => box.dragged(color)
            onDragEnded: box.dragEnded()
        }
    }

    TextBox {
        Layout.fillWidth: true
        value: box.text
        placeholderText: box.placeholder
        Accessible.name: box.name
        onTyped: text => box.typed(text)
    }
}
