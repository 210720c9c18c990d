import QtQuick
import Covey.Controls

// The small button at the end of a row.
IconButton {
    implicitHeight: Theme.controlHeight - 2
    iconSize: 14
    opacity: hovered || visualFocus ? 1 : 0.5
    tip: text
}
