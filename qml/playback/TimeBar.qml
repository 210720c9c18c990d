import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Playback

// How far a run is through its scene's duration.
RowLayout {
    id: bar

    required property PlaybackController playback

    spacing: 3 * Theme.space
    Accessible.role: Accessible.ProgressBar
    Accessible.name: clock.text

    Rectangle {
        Layout.fillWidth: true
        implicitHeight: 3
        radius: 1.5
        color: Theme.line

        Rectangle {
            width: bar.playback.duration > 0 ? parent.width * Math.min(bar.playback.time / bar.playback.duration, 1) : 0
            height: parent.height
            radius: 1.5
            color: Theme.accent
        }
    }

    Label {
        id: clock
        // A steady width keeps the bar from trembling as the digits change.
        Layout.preferredWidth: 7 * text.length - 8
        horizontalAlignment: Text.AlignRight
        elide: Text.ElideNone
        text: qsTr("%1 / %2 s").arg(bar.playback.time.toLocaleString(Qt.locale(), "f", 2)).arg(bar.playback.duration)
        color: Theme.mutedText
    }
}
