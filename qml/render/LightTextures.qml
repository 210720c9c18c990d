import QtQuick
import QtQuick3D
import Covey.Render

// The textures that all lit materials share.
Node {
    id: textures

    required property Lighting lighting
    required property Item shadowAtlas
    required property Item ambientOcclusion

    readonly property Texture lamps: RenderTexture { image: textures.lighting.lamps }
    readonly property Texture skyTable: RenderTexture { image: textures.lighting.skyTable }
    readonly property Texture reflections: RenderTexture { image: textures.lighting.reflections }
    readonly property Texture panorama: RenderTexture { image: textures.lighting.panorama }
    readonly property Texture noise: RenderTexture { image: textures.lighting.noise }
    readonly property Texture shadows: Texture {
        sourceItem: textures.shadowAtlas
        minFilter: Texture.Nearest
        magFilter: Texture.Nearest
    }
    readonly property Texture occlusion: Texture {
        sourceItem: textures.ambientOcclusion
        tilingModeHorizontal: Texture.ClampToEdge
        tilingModeVertical: Texture.ClampToEdge
    }
}
