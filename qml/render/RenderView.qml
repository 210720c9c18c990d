import QtQuick
import QtQuick3D
import Covey.Render

// A view through one of the bridge's cameras, with nothing of Qt's own done to the colors.
View3D {
    id: view

    required property RenderCamera eye
    property color clearColor: "white"
    property bool multisampled: false

    camera: lens
    smooth: false
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: view.clearColor
        tonemapMode: SceneEnvironment.TonemapModeNone
        antialiasingMode: view.multisampled ? SceneEnvironment.MSAA : SceneEnvironment.NoAA
        antialiasingQuality: SceneEnvironment.High
    }

    CustomCamera {
        id: lens
        position: view.eye.position
        rotation: view.eye.rotation
        projection: view.eye.projection
    }
}
