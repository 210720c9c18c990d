import QtQuick
import Covey.Controls

// What a panel says while it has nothing to show.
Label {
    anchors.fill: parent
    anchors.margins: 2 * Theme.space
    horizontalAlignment: Text.AlignHCenter
    wrapMode: Text.Wrap
    color: Theme.faintText
}
