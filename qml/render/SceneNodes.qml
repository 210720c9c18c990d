pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// The models that a SceneView's passes draw: lit, mirrored in water, as shadow casters, and as depths.
Item {
    id: nodes

    required property RenderBridge bridge
    required property bool isFull
    required property bool showsGrid
    required property Item shadowTexture
    required property Item occlusionTexture
    required property Item mirrorTexture
    property alias overlay: lit.data
    readonly property Node litScene: lit
    readonly property Node reflectedScene: reflected
    readonly property Node castersScene: casters
    readonly property Node solidsScene: solids

    // Before Qt 6.10, views can share geometry and textures only if one view owns all of their nodes. A view also draws
    // the later siblings of the node that it imports, so each such node is an only child.
    View3D {
        visible: false

        Node { id: litParent }
        Node { id: reflectedParent }
        Node { id: castersParent }
        Node { id: solidsParent }
    }
    // From then on, such a node must have no parent. It belongs to the first view that imports it, which must last.
    View3D { visible: false; importScene: nodes.bridge.needsOwner ? null : lit }
    View3D { visible: false; importScene: nodes.bridge.needsOwner ? null : reflected }
    View3D { visible: false; importScene: nodes.bridge.needsOwner ? null : casters }
    View3D { visible: false; importScene: nodes.bridge.needsOwner ? null : solids }

    Node {
        id: lit
        parent: nodes.bridge.needsOwner ? litParent : null

        LightTextures {
            id: lightTextures
            lighting: nodes.bridge.lighting
            shadowAtlas: nodes.shadowTexture
            ambientOcclusion: nodes.occlusionTexture
        }
        Backdrop {
            visible: !nodes.bridge.transparent
            shared: lightTextures
            mirrored: nodes.mirrorTexture
            showsGrid: nodes.showsGrid
        }
        Meshes {
            model: nodes.bridge.drawCalls
            shared: lightTextures
            isFull: nodes.isFull
        }
        Particles {
            bridge: nodes.bridge
        }
    }
    Node {
        id: reflected
        parent: nodes.bridge.needsOwner ? reflectedParent : null

        Meshes {
            model: nodes.bridge.hasHadMirror ? nodes.bridge.drawCalls : null
            shared: lightTextures
            isFull: nodes.isFull
        }
        Particles {
            bridge: nodes.bridge
        }
    }
    Node {
        id: casters
        parent: nodes.bridge.needsOwner ? castersParent : null

        MeshDepths {
            model: nodes.bridge.drawCalls
            castsShadows: true
            isFull: nodes.isFull
            sampleIndex: nodes.bridge.sampleIndex
        }
    }
    Node {
        id: solids
        parent: nodes.bridge.needsOwner ? solidsParent : null

        MeshDepths {
            model: nodes.bridge.drawCalls
            castsShadows: false
            isFull: nodes.isFull
        }
        Model {
            geometry: BackdropGrid {}
            visible: nodes.bridge.lighting.hasGround
            materials: CustomMaterial {
                property real side: 1
                property bool hidesWhatIsBelow: nodes.bridge.lighting.groundIsWater

                shadingMode: CustomMaterial.Unshaded
                cullMode: Material.NoCulling
                vertexShader: "backdrop.vert"
                fragmentShader: "ground_depth.frag"
            }
        }
    }
}
