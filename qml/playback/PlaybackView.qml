import QtQuick
import Covey.Playback
import Covey.Render

// Draws a PlaybackController.
SceneView {
    id: view

    required property PlaybackController playback

    objectName: "playback"
    bridge: playback.renderer
    showsBehind: true
    Component.onCompleted: playback.showIn(view)

    Binding {
        target: view.playback.camera
        property: "size"
        value: Qt.size(view.width, view.height)
    }

    FrameAnimation {
        running: view.playback.playing || view.playback.previewing
        onTriggered: view.playback.advance()
    }
}
