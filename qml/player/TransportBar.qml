import QtQuick
import QtQuick.Layouts
import Covey.Audio
import Covey.Controls
import Covey.Playback
import Covey.Player

// The player's buttons, with their shortcuts.
Card {
    id: bar

    required property Player backend
    required property bool hasScene
    required property bool hasSliders
    // Whether it is to show even though the pointer is not on it.
    required property bool wanted
    readonly property PlaybackController playback: backend.playback

    signal fullScreenToggled

    height: Theme.barHeight + 2 * Theme.space
    color: Theme.glass
    visible: hasScene
    opacity: wanted || hover.hovered || volume.open ? 1 : 0

    Behavior on opacity {
        NumberAnimation {
            duration: 150
        }
    }

    HoverHandler {
        id: hover
    }

    RowLayout {
        anchors.fill: parent
        anchors.margins: 1.5 * Theme.space
        spacing: Theme.space

        IconButton {
            action: Command {
                text: bar.playback.playing ? qsTr("Pause") : qsTr("Play")
                iconName: bar.playback.playing ? "pause" : "play"
                shortcut: "Space"
                onTriggered: bar.playback.togglePlay()
            }
        }
        IconButton {
            action: Command {
                text: qsTr("Restart")
                iconName: "restart"
                shortcut: "R"
                onTriggered: bar.backend.restart()
            }
        }
        TimeBar {
            Layout.fillWidth: true
            Layout.leftMargin: 2 * Theme.space
            Layout.rightMargin: 2 * Theme.space
            playback: bar.playback
        }
        VolumeButton {
            id: volume
            visible: bar.playback.audible
            audio: bar.playback.audio
        }
        IconButton {
            action: Command {
                text: qsTr("Back to the scene's camera")
                iconName: "camera"
                shortcut: "C"
                onTriggered: bar.playback.resetCamera()
            }
        }
        IconButton {
            visible: action.enabled

            action: Command {
                text: qsTr("Save the input, to replay it")
                iconName: "record"
                shortcut: "Ctrl+S"
                enabled: bar.playback.inputRouter.interactive || bar.hasSliders || bar.backend.listening
                onTriggered: bar.backend.saveInput()
            }
        }

        IconButton {
            action: Command {
                text: qsTr("Export a video")
                iconName: "video"
                shortcut: "Ctrl+E"
                enabled: bar.hasScene
                onTriggered: bar.backend.chooseVideo()
            }
        }
        IconButton {
            action: Command {
                text: qsTr("Open a scene")
                iconName: "open"
                shortcut: "Ctrl+O"
                onTriggered: bar.backend.chooseScene()
            }
        }
        IconButton {
            action: Command {
                text: qsTr("Full screen")
                iconName: "fullscreen"
                shortcut: "F"
                onTriggered: bar.fullScreenToggled()
            }
        }
    }
}
