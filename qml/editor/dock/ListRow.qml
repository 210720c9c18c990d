import QtQuick
import QtQuick.Templates as T
import Covey.Controls

// A row of one of the dock's lists.
T.AbstractButton {
    id: row

    height: Math.max(implicitContentHeight + Theme.space, Theme.controlHeight - 2)
    leftPadding: 3 * Theme.space
    rightPadding: 3 * Theme.space
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Keys.onReturnPressed: clicked()

    background: Rectangle {
        color: row.hovered || row.visualFocus ? Theme.hover : "transparent"
    }
}
