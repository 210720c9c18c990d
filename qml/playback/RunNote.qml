import QtQuick
import Covey.Controls
import Covey.Playback

// What the run is busy with, or what has gone amiss in it, over the bottom of a view.
Card {
    id: card

    required property PlaybackController playback

    objectName: "run warning"
    anchors.horizontalCenter: parent.horizontalCenter
    anchors.bottom: parent.bottom
    anchors.bottomMargin: 17 * Theme.space
    width: Math.min(warning.implicitWidth, parent.width)
    height: Theme.controlHeight + Theme.space
    visible: warning.text !== ""
    color: Theme.panel

    Label {
        id: warning
        objectName: "playback note"
        anchors.fill: parent
        leftPadding: 3 * Theme.space
        rightPadding: leftPadding
        text: card.playback.note || card.playback.statistics.warning
        color: Theme.warning
    }
}
