import QtQuick

// The surface of anything that floats.
Rectangle {
    color: Theme.panel
    border.color: Theme.line
    radius: Theme.radius + Theme.space
}
