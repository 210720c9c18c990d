pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// One draw for each material of each model, however many entities and members have it.
Repeater3D {
    id: models

    required property RenderBridge renderer

    model: renderer.models.count

    Model {
        id: section

        required property int index
        readonly property ModelMesh mesh: models.renderer.models.at(index)

        visible: mesh.table.count > 0
        instancing: mesh.table
        geometry: mesh
        materials: CustomMaterial {
            property int moving: section.mesh.moving
            property bool isShadow: false
            property vector4d baseColor: section.mesh.color
            property real cutoff: section.mesh.cutoff
            property vector3d glow: section.mesh.glow
            property TextureInput frames: TextureInput {
                Component.onDestruction: texture = null
                texture: RenderTexture {
                    textureData: section.mesh.frames
                    minFilter: Texture.Nearest
                    magFilter: Texture.Nearest
                }
            }
            property TextureInput picture: TextureInput {
                Component.onDestruction: texture = null
                texture: RenderTexture {
                    textureData: section.mesh.texture
                    generateMipmaps: true
                    mipFilter: Texture.Linear
                }
            }

            cullMode: Material.NoCulling
            vertexShader: "model.vert"
            fragmentShader: "model.frag"
        }

        Model {
            visible: models.renderer.scenery.hasGround
            instancing: section.mesh.table
            instanceRoot: section
            geometry: section.mesh
            depthBias: 2000
            materials: CustomMaterial {
                property int moving: section.mesh.moving
                property bool isShadow: true
                property TextureInput frames: TextureInput {
                    Component.onDestruction: texture = null
                    texture: RenderTexture {
                        textureData: section.mesh.frames
                        minFilter: Texture.Nearest
                        magFilter: Texture.Nearest
                    }
                }

                shadingMode: CustomMaterial.Unshaded
                cullMode: Material.NoCulling
                sourceBlend: CustomMaterial.SrcAlpha
                destinationBlend: CustomMaterial.OneMinusSrcAlpha
                vertexShader: "model.vert"
                fragmentShader: "model_shadow.frag"
            }
        }
    }
}
