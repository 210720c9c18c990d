import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Player
import Covey.Stage

ThemedWindow {
    id: window

    required property Player backend
    readonly property Stage stage: backend.stage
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
        enabled: window.isFullScreen || window.stage.pilot.driving
        onActivated: window.stage.pilot.driving ? window.stage.pause() : window.showNormal()
    }

    Shortcut {
        sequence: "Ctrl+Q"
        onActivated: window.close()
    }

    StageView {
        anchors.fill: parent
        visible: window.hasScene
        stage: window.stage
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
        camera: window.stage.camera
        cursorShape: window.isFullScreen && !attention.running ? Qt.BlankCursor : Qt.ArrowCursor
        onPressed: mouse => {
            keys.forceActiveFocus();
            if (mouse.button === Qt.LeftButton)
                toolHasPress = window.stage.pilot.grab(Qt.point(mouse.x, mouse.y));
        }
        onReleased: window.stage.pilot.drop()
        onCanceled: window.stage.pilot.drop()
        onPositionChanged: mouse => {
            attention.restart();
            window.stage.pilot.point(Qt.point(mouse.x, mouse.y));
        }
    }

    PilotKeys {
        id: keys

        pilot: window.stage.pilot
    }

    Legend {
        x: 4 * Theme.space
        y: x
        visible: pilot.interactive
        pilot: window.stage.pilot
        note: pilot.driving ? qsTr("Esc pauses.") : qsTr("Space plays.")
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
        target: window.stage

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
                    text: window.stage.playing ? qsTr("Pause") : qsTr("Play")
                    iconName: window.stage.playing ? "pause" : "play"
                    shortcut: "Space"
                    onTriggered: window.stage.togglePlay()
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
                stage: window.stage
            }
            VolumeButton {
                id: volume
                visible: window.stage.audible
                speaker: window.stage.speaker
            }
            IconButton {
                action: Command {
                    text: qsTr("Back to the scene's camera")
                    iconName: "camera"
                    shortcut: "C"
                    onTriggered: window.stage.resetCamera()
                }
            }
            IconButton {
                visible: action.enabled

                action: Command {
                    text: qsTr("Save the input, to replay it")
                    iconName: "record"
                    shortcut: "Ctrl+S"
                    enabled: window.stage.pilot.interactive || sliders.count > 0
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
