pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Controls
import Covey.Playback
import Covey.Render

// Draws a PlaybackController. Models that are put inside it are drawn too.
View3D {
    id: view

    required property PlaybackController playback
    property bool showsWarnings: true
    readonly property ViewCamera eye: playback.camera

    objectName: "playback"
    camera: eye.orthographic ? flat : perspective
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        antialiasingMode: SceneEnvironment.MSAA
        antialiasingQuality: SceneEnvironment.High
    }

    Binding {
        target: view.eye
        property: "size"
        value: Qt.size(view.width, view.height)
    }

    FrameAnimation {
        running: view.playback.playing || view.playback.previewing
        onTriggered: view.playback.advance()
    }

    Node {
        position: view.eye.position
        rotation: view.eye.rotation

        PerspectiveCamera {
            id: perspective
            fieldOfView: view.eye.fieldOfView
            clipNear: view.eye.focusDistance / 100
            clipFar: view.eye.focusDistance * 1000
        }
        OrthographicCamera {
            id: flat
            horizontalMagnification: view.eye.pixelsPerMeter
            verticalMagnification: view.eye.pixelsPerMeter
            clipNear: 0
            clipFar: view.eye.focusDistance * 1000
        }
    }

    Backdrop {
        scenery: view.playback.renderer.scenery
    }

    Lights {
        scenery: view.playback.renderer.scenery
    }

    Shapes {
        renderer: view.playback.renderer
    }

    Models {
        renderer: view.playback.renderer
    }

    Cloths {
        renderer: view.playback.renderer
    }

    Particles {
        renderer: view.playback.renderer
    }

    Card {
        objectName: "run warning"
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 17 * Theme.space
        width: Math.min(warning.implicitWidth, parent.width)
        height: Theme.controlHeight + Theme.space
        visible: view.showsWarnings && warning.text !== ""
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
