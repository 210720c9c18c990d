import QtQuick
import QtQuick.Layouts
import Covey.Audio
import Covey.Controls
import Covey.Playback
import Covey.Player

ThemedWindow {
    id: window

    required property Player backend
    readonly property PlaybackController playback: backend.playback
    readonly property bool hasScene: backend.sceneName !== ""
    readonly property bool isFullScreen: visibility === Window.FullScreen

    width: 1280
    height: 720
    title: hasScene ? qsTr("%1 – Covey Player").arg(backend.sceneName) : qsTr("Covey Player")
    prompt: backend.prompt

    Command {
        id: open
        text: qsTr("Open a scene")
        iconName: "open"
        shortcut: "Ctrl+O"
        onTriggered: window.backend.chooseScene()
    }

    Shortcut {
        sequence: "Esc"
        enabled: window.isFullScreen || window.playback.inputRouter.driving
        onActivated: window.playback.inputRouter.driving ? window.playback.pause() : window.showNormal()
    }

    Shortcut {
        sequence: "Ctrl+Q"
        onActivated: window.close()
    }

    PlaybackView {
        anchors.fill: parent
        visible: window.hasScene
        playback: window.playback

        RunNote {
            playback: window.playback
        }
    }

    ExportProgress {
        exporter: window.backend.exporter
    }

    // The transport shows for a while after it changes or the pointer moves, and is never in a screenshot.
    Timer {
        id: attention
        interval: 2500
    }

    OrbitArea {
        anchors.fill: parent
        camera: window.playback.camera
        cursorShape: window.isFullScreen && !attention.running ? Qt.BlankCursor : Qt.ArrowCursor
        onPressed: mouse => {
            keys.forceActiveFocus();
            if (mouse.button === Qt.LeftButton)
                toolHasPress = window.playback.inputRouter.grab(Qt.point(mouse.x, mouse.y));
        }
        onReleased: window.playback.inputRouter.drop()
        onCanceled: window.playback.inputRouter.drop()
        onPositionChanged: mouse => {
            attention.restart();
            window.playback.inputRouter.point(Qt.point(mouse.x, mouse.y));
        }
    }

    InputKeys {
        id: keys

        inputRouter: window.playback.inputRouter
    }

    Legend {
        x: 4 * Theme.space
        y: x
        visible: inputRouter.interactive
        inputRouter: window.playback.inputRouter
        note: inputRouter.driving ? qsTr("Esc pauses.") : qsTr("Space plays.")
    }

    Sliders {
        id: sliders

        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: 4 * Theme.space
        visible: count > 0
        room: parent.height - 24 * Theme.space
        sliders: window.backend.sliders
    }

    Connections {
        target: window.playback

        function onPlayingChanged(): void {
            attention.restart();
        }
    }

    Button {
        anchors.centerIn: parent
        visible: !window.hasScene
        action: open
    }

    Card {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 5 * Theme.space
        width: Math.min(560, parent.width - 4 * Theme.space)
        height: Theme.barHeight + 2 * Theme.space
        color: Theme.glass
        visible: window.hasScene
        opacity: attention.running || hover.hovered || volume.open ? 1 : 0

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
                    text: window.playback.playing ? qsTr("Pause") : qsTr("Play")
                    iconName: window.playback.playing ? "pause" : "play"
                    shortcut: "Space"
                    onTriggered: window.playback.togglePlay()
                }
            }
            IconButton {
                action: Command {
                    text: qsTr("Restart")
                    iconName: "restart"
                    shortcut: "R"
                    onTriggered: window.backend.restart()
                }
            }
            TimeBar {
                Layout.fillWidth: true
                Layout.leftMargin: 2 * Theme.space
                Layout.rightMargin: 2 * Theme.space
                playback: window.playback
            }
            VolumeButton {
                id: volume
                visible: window.playback.audible
                audio: window.playback.audio
            }
            IconButton {
                action: Command {
                    text: qsTr("Back to the scene's camera")
                    iconName: "camera"
                    shortcut: "C"
                    onTriggered: window.playback.resetCamera()
                }
            }
            IconButton {
                visible: action.enabled

                action: Command {
                    text: qsTr("Save the input, to replay it")
                    iconName: "record"
                    shortcut: "Ctrl+S"
                    enabled: window.playback.inputRouter.interactive || sliders.count > 0
                    onTriggered: window.backend.saveInput()
                }
            }

            IconButton {
                action: Command {
                    text: qsTr("Export a video")
                    iconName: "video"
                    shortcut: "Ctrl+E"
                    enabled: window.hasScene
                    onTriggered: window.backend.chooseVideo()
                }
            }
            IconButton {
                action: open
            }
            IconButton {
                action: Command {
                    text: qsTr("Full screen")
                    iconName: "fullscreen"
                    shortcut: "F"
                    onTriggered: window.isFullScreen ? window.showNormal() : window.showFullScreen()
                }
            }
        }
    }
}
