pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

Node {
    id: particles

    required property RenderBridge bridge

    RenderTexture {
        id: sprites
        image: particles.bridge.sprites
        mipFilter: Texture.Nearest
    }

    // A pass for each pair of factors: to add or cover, to screen, to darken, and to multiply twice.
    Repeater3D {
        model: [[CustomMaterial.One, CustomMaterial.OneMinusSrcAlpha], [CustomMaterial.One, CustomMaterial.OneMinusSrcColor],
            [CustomMaterial.Zero, CustomMaterial.OneMinusSrcColor], [CustomMaterial.DstColor, CustomMaterial.SrcColor]]

        Model {
            id: pass

            required property int index
            required property var modelData
            readonly property InstanceTable table: particles.bridge.particleTable(index)

            source: "#Rectangle"
            visible: table.count > 0
            instancing: table
            depthBias: -100 * index

            materials: CustomMaterial {
                property TextureInput atlas: Sampler { texture: sprites }
                property matrix4x4 sun: particles.bridge.lighting.sun
                property matrix4x4 weather: particles.bridge.lighting.weather

                shadingMode: CustomMaterial.Unshaded
                cullMode: Material.NoCulling
                sourceBlend: pass.modelData[0]
                destinationBlend: pass.modelData[1]
                vertexShader: "particle" + particles.bridge.lighting.fogVariant + ".vert"
                fragmentShader: "particle.frag"
            }
        }
    }
}
