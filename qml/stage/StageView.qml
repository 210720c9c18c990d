pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Controls
import Covey.Stage

// Draws a Stage. Models that are put inside it are drawn too.
View3D {
    id: view

    required property Stage stage
    property bool showsWarnings: true
    readonly property StageCamera eye: stage.camera

    objectName: "stage"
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
        running: view.stage.playing || view.stage.previewing
        onTriggered: view.stage.advance()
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
        scenery: view.stage.renderer.scenery
    }

    Lights {
        scenery: view.stage.renderer.scenery
    }

    CustomMaterial {
        id: matte
        cullMode: Material.NoCulling
        vertexShader: "shape.vert"
        fragmentShader: "shape.frag"
    }

    CustomMaterial {
        id: shadow
        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        vertexShader: "shadow.vert"
        fragmentShader: "shadow.frag"
    }

    // One draw for each shape, however many entities have it.
    Repeater3D {
        model: view.stage.renderer.shapeCount

        Model {
            id: shapes

            required property int index
            readonly property InstanceTable table: view.stage.renderer.shapeTable(index)

            visible: table.count > 0
            instancing: table
            geometry: ShapeGeometry {
                shape: shapes.index
            }
            materials: [matte]

            Model {
                visible: view.stage.renderer.scenery.hasGround
                instancing: shapes.table
                instanceRoot: shapes
                geometry: shapes.geometry
                materials: [shadow]
                depthBias: 2000
            }
        }
    }

    Models {
        renderer: view.stage.renderer
    }

    Cloths {
        renderer: view.stage.renderer
    }

    Particles {
        renderer: view.stage.renderer
    }

    Card {
        objectName: "run warning"
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 17 * Theme.space
        width: Math.min(warning.implicitWidth, parent.width)
        height: Theme.controlHeight + Theme.space
        visible: view.showsWarnings && warning.text !== ""
        color: Theme.glass

        Label {
            id: warning
            objectName: "stage note"
            anchors.fill: parent
            leftPadding: 3 * Theme.space
            rightPadding: leftPadding
            text: view.stage.note || view.stage.statistics.warning
            color: Theme.warning
        }
    }
}
