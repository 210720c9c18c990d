import QtQuick
import Covey.Controls
import Covey.Playback
import Covey.Render

// Draws a PlaybackController.
SceneView {
    id: view

    required property PlaybackController playback

    objectName: "playback"
    bridge: playback.renderer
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

    Card {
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
            text: view.playback.note || view.playback.statistics.warning
            color: Theme.warning
        }
    }
}
