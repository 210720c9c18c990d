import QtQuick
import Covey.Controls

Label {
    height: Theme.barHeight
    leftPadding: 3 * Theme.space
    font: Theme.strong
    color: Theme.mutedText
}
