pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

Repeater3D {
    id: cloths

    required property RenderBridge renderer

    model: renderer.cloths.count

    Model {
        id: cloth

        required property int index
        readonly property ClothMesh mesh: cloths.renderer.cloths.at(index)

        geometry: mesh
        materials: CustomMaterial {
            property color tint: cloth.mesh.color
            property TextureInput picture: TextureInput {
                Component.onDestruction: texture = null
                texture: RenderTexture {
                    textureData: cloth.mesh.texture
                    generateMipmaps: true
                    mipFilter: Texture.Linear
                    tilingModeHorizontal: Texture.ClampToEdge
                    tilingModeVertical: Texture.ClampToEdge
                }
            }

            cullMode: Material.NoCulling
            fragmentShader: "cloth.frag"
        }

        Model {
            visible: cloths.renderer.scenery.hasGround
            geometry: cloth.mesh
            depthBias: 2000
            materials: CustomMaterial {
                shadingMode: CustomMaterial.Unshaded
                cullMode: Material.NoCulling
                sourceBlend: CustomMaterial.SrcAlpha
                destinationBlend: CustomMaterial.OneMinusSrcAlpha
                vertexShader: "cloth_shadow.vert"
                fragmentShader: "shadow.frag"
            }
        }
    }
}
