pragma ComponentBehavior: Bound

import QtQuick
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

    Shortcut {
        sequence: "Esc"
        enabled: !window.backend.kiosk && (window.isFullScreen || window.playback.inputRouter.driving)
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
            opacity: window.backend.kiosk ? 0 : 1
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
        fixed: window.backend.kiosk
        cursorShape: window.isFullScreen && (!attention.running || fixed && !window.playback.inputRouter.interactive) ? Qt.BlankCursor : Qt.ArrowCursor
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
        visible: inputRouter.interactive && !window.backend.kiosk
        inputRouter: window.playback.inputRouter
        note: inputRouter.driving ? qsTr("Esc pauses.") : qsTr("Space plays.")
    }

    Sliders {
        id: sliders

        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: 4 * Theme.space
        visible: count > 0 && !window.backend.kiosk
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

        action: Command {
            text: qsTr("Open a scene")
            iconName: "open"
            onTriggered: window.backend.chooseScene()
        }
    }

    // A hidden button would keep its shortcut, so a kiosk has none at all.
    Repeater {
        model: window.backend.kiosk ? 0 : 1

        TransportBar {
            x: (window.width - width) / 2
            y: window.height - height - 5 * Theme.space
            width: Math.min(560, window.width - 4 * Theme.space)
            backend: window.backend
            hasScene: window.hasScene
            hasSliders: sliders.count > 0
            wanted: attention.running
            onFullScreenToggled: window.isFullScreen ? window.showNormal() : window.showFullScreen()
        }
    }
}
