import QtQuick

// The surface of anything that holds a value.
Rectangle {
    property bool focused
    property bool hovered

    implicitHeight: Theme.controlHeight
    radius: Theme.radius
    color: Theme.sunken
    border.color: focused ? Theme.accent : hovered ? Theme.line : Theme.sunken
}
