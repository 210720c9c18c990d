pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// The same meshes, drawn as their depths: for a light's shadows, or for the camera.
Repeater3D {
    id: depths

    required property bool castsShadows
    required property bool isFull
    readonly property string poseVariant: isFull ? "-posed" : "-stepped"
    property int sampleIndex: 0

    Model {
        id: section

        required property DrawCall call

        visible: call.table.count > 0
        instancing: call.table
        geometry: call
        materials: CustomMaterial {
            property bool castsShadow: depths.castsShadows
            property real sampleIndex: section.call.blends ? depths.sampleIndex : 0
            property int moving: section.call.moving
            property matrix4x4 factors: section.call.factors
            property matrix4x4 baseUv: section.call.uvTransforms[0]
            property TextureInput frames: Sampler { texture: RenderTexture { image: section.call.frames } }
            property TextureInput baseMap: Sampler { texture: RenderTexture { image: section.call.texture(0) } }

            shadingMode: CustomMaterial.Unshaded
            cullMode: depths.castsShadows || section.call.culled === 0 ? Material.NoCulling : section.call.culled > 0 ? Material.BackFaceCulling : Material.FrontFaceCulling
            vertexShader: "mesh_depth" + (section.call.moving > 0 ? depths.poseVariant : "") + ".vert"
            fragmentShader: section.call.blends || section.call.masked ? "mesh_depth-cut.frag" : "mesh_depth.frag"
        }
    }
}
