import QtQuick
import QtQuick3D
import Covey.Render

// The sky and the ground.
Node {
    id: backdrop

    required property LightTextures shared
    // What the mirror camera sees.
    required property Item mirrored
    required property bool showsGrid
    readonly property Lighting lighting: shared.lighting

    BackdropGrid {
        id: grid
    }

    Model {
        geometry: grid
        // Drawn last of all that is opaque, so that its hidden pixels cost nothing.
        depthBias: 1000
        materials: LitMaterial {
            property real side: backdrop.lighting.hasGround ? -1 : 0
            property bool hidesWhatIsBelow: false

            shared: backdrop.shared
            vertexShader: "backdrop-lit.vert"
            fragmentShader: "sky" + lighting.variant + lighting.skyVariant + ".frag"
        }
    }

    Model {
        geometry: grid
        visible: backdrop.lighting.hasGround
        depthBias: 1000
        materials: LitMaterial {
            property real side: 1
            property bool hidesWhatIsBelow: lighting.groundIsWater
            property TextureInput mirror: Sampler {
                texture: Texture {
                    sourceItem: backdrop.mirrored
                    tilingModeHorizontal: Texture.MirroredRepeat
                    tilingModeVertical: Texture.MirroredRepeat
                }
            }

            shared: backdrop.shared
            vertexShader: lighting.fogVariant === "-fog" ? "backdrop-lit-fog.vert" : "backdrop-lit.vert"
            fragmentShader: "ground" + lighting.variant + (lighting.groundIsWater ? "-rippled" : "") + (backdrop.showsGrid ? "-gridded.frag" : ".frag")
        }
    }
}
