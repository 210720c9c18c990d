pragma ComponentBehavior: Bound
import QtQuick
import Covey.Render

// Draws what a RenderBridge holds. A layer is drawn before whatever reads it, which puts the passes in order:
// shadows, depths, ambient occlusion, what water mirrors, the lit scene, the mean of the samples, and the film. At low
// quality there are only the shadows and the lit scene.
Item {
    id: view

    // What an exported frame is read as.
    enum Output { Picture, Light, Depths }

    required property RenderBridge bridge
    property real pixelRatio: Screen.devicePixelRatio
    property bool showsGrid: false
    // Whether what lies behind it shows where it is transparent. An export keeps the alpha instead.
    property bool showsBehind: false
    property int output: SceneView.Picture
    // Models that are drawn with the scene, and cast no shadows.
    property alias overlay: nodes.overlay
    readonly property Lighting lighting: bridge.lighting
    readonly property bool isFull: !bridge.lowQuality

    LayerTexture { id: shadowRelay; source: shadows }
    LayerTexture { id: occlusionRelay; source: occlusion }
    LayerTexture { id: mirrorRelay; source: mirror }

    SceneNodes {
        id: nodes
        bridge: view.bridge
        isFull: view.isFull
        showsGrid: view.showsGrid
        shadowTexture: shadowRelay
        occlusionTexture: occlusionRelay
        mirrorTexture: mirrorRelay
    }

    Item {
        id: shadows
        visible: false
        width: view.lighting.atlasSize.width / view.pixelRatio
        height: view.lighting.atlasSize.height / view.pixelRatio
        layer.enabled: true

        Repeater {
            model: view.lighting.tileCount

            RenderView {
                required property int index

                eye: view.lighting.tile(index)
                x: eye.area.x / view.pixelRatio
                y: eye.area.y / view.pixelRatio
                width: eye.area.width / view.pixelRatio
                height: eye.area.height / view.pixelRatio
                importScene: nodes.castersScene
            }
        }
    }

    Item {
        id: depthLayer
        visible: view.output === SceneView.Depths
        width: view.isFull ? view.width : 1
        height: view.isFull ? view.height : 1
        layer.enabled: true

        Repeater {
            model: view.isFull ? 1 : 0

            RenderView {
                anchors.fill: depthLayer
                eye: view.bridge.camera
                importScene: nodes.solidsScene
            }
        }
    }

    PostPass {
        id: occlusion

        readonly property Item depths: depthLayer
        readonly property vector4d lens: view.bridge.occlusion
        readonly property real sampleIndex: view.bridge.sampleIndex

        width: depthLayer.width
        height: depthLayer.height
        layer.format: ShaderEffectSource.RGBA8
        fragmentShader: "qrc:/covey/occlusion.frag.qsb"
    }

    Item {
        id: mirror
        visible: false
        width: view.bridge.hasMirror ? view.width : 1
        height: view.bridge.hasMirror ? view.height : 1
        layer.enabled: true
        layer.format: view.isFull ? ShaderEffectSource.RGBA16F : ShaderEffectSource.RGBA8

        Repeater {
            model: view.bridge.hasMirror ? 1 : 0

            RenderView {
                anchors.fill: mirror
                eye: view.bridge.mirrorCamera
                importScene: nodes.reflectedScene
                renderFormat: ShaderEffectSource.RGBA16F
                clearColor: "transparent"
            }
        }
    }

    Item {
        id: sceneLayer
        anchors.fill: parent
        visible: !view.isFull
        layer.enabled: view.isFull
        layer.format: ShaderEffectSource.RGBA16F
        layer.smooth: true

        // A view cannot change its format, so each quality has one of its own.
        Repeater {
            model: [view.isFull]

            RenderView {
                width: sceneLayer.width / scale
                height: sceneLayer.height / scale
                scale: view.bridge.coarse ? 2 : 1
                transformOrigin: Item.TopLeft
                smooth: view.bridge.coarse
                eye: view.bridge.camera
                importScene: nodes.litScene
                renderFormat: view.isFull ? ShaderEffectSource.RGBA16F : ShaderEffectSource.RGBA8
                clearColor: view.bridge.transparent ? "transparent" : "black"
                multisampled: view.bridge.multisampled
            }
        }
    }

    Repeater {
        model: view.isFull ? 1 : 0

        Item {
            anchors.fill: view

            ShaderEffect {
                id: accumulation

                readonly property Item scene: sceneLayer
                readonly property Item depths: depthLayer
                readonly property Item earlier: mean.recursive ? mean : sceneLayer
                readonly property vector3d defocus: view.bridge.defocus
                readonly property real sampleIndex: view.bridge.sampleIndex
                readonly property real sampleCount: view.bridge.sampleCount
                readonly property real hasAlpha: view.bridge.transparent ? 1 : 0

                anchors.fill: parent
                blending: false
                fragmentShader: "qrc:/covey/accumulate.frag.qsb"
            }
            ShaderEffectSource {
                id: mean
                anchors.fill: parent
                visible: view.output === SceneView.Light
                sourceItem: accumulation
                hideSource: true
                recursive: view.bridge.sampleCount > 1
                format: recursive ? ShaderEffectSource.RGBA32F : ShaderEffectSource.RGBA16F
            }
            Film {
                anchors.fill: parent
                visible: view.output === SceneView.Picture
                blending: view.showsBehind && view.bridge.transparent
                light: mean
                film: view.bridge.film
            }
        }
    }
}
