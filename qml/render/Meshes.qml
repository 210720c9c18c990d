pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// Shapes, models and cloth: one draw for each material of each mesh, however many entities and members have it.
Repeater3D {
    id: meshes

    required property LightTextures shared
    required property bool isFull
    readonly property string poseVariant: isFull ? "-posed" : "-stepped"

    Model {
        id: section

        required property DrawCall call

        visible: call.table.count > 0
        instancing: call.table
        geometry: call
        // Qt adds the square of this to a distance. What blends is drawn before the particles and the guides.
        depthBias: call.blends ? 1000 * (1 + call.layer) : 0
        materials: LitMaterial {
            property int moving: section.call.moving
            property matrix4x4 factors: section.call.factors
            property matrix4x4 baseUv: section.call.uvTransforms[0]
            property matrix4x4 roughnessUv: section.call.uvTransforms[1]
            property matrix4x4 normalUv: section.call.uvTransforms[2]
            property matrix4x4 occlusionUv: section.call.uvTransforms[3]
            property matrix4x4 emissionUv: section.call.uvTransforms[4]
            property TextureInput frames: Sampler { texture: RenderTexture { image: section.call.frames } }
            property TextureInput baseMap: Sampler { texture: RenderTexture { image: section.call.texture(0) } }
            property TextureInput roughnessMap: Sampler { texture: RenderTexture { image: section.call.texture(1) } }
            property TextureInput normalMap: Sampler { texture: RenderTexture { image: section.call.texture(2) } }
            property TextureInput occlusionMap: Sampler { texture: RenderTexture { image: section.call.texture(3) } }
            property TextureInput emissionMap: Sampler { texture: RenderTexture { image: section.call.texture(4) } }

            shared: meshes.shared
            cullMode: section.call.culled === 0 ? Material.NoCulling : section.call.culled > 0 ? Material.BackFaceCulling : Material.FrontFaceCulling
            sourceBlend: section.call.blends ? CustomMaterial.One : CustomMaterial.NoBlend
            destinationBlend: section.call.blends ? CustomMaterial.OneMinusSrcAlpha : CustomMaterial.NoBlend
            vertexShader: (lighting.fogVariant === "-fog" ? "mesh-fog" : "mesh") + (section.call.moving > 0 ? meshes.poseVariant : "") + ".vert"
            fragmentShader: "mesh" + lighting.variant + (meshes.isFull ? section.call.variant : section.call.lowVariant) + ".frag"
        }
    }
}
