import QtQuick
import QtQuick3D
import Covey.Render

// Shows an image that the render bridge owns, and that outlives it.
Texture {
    required property ImageTexture image

    textureData: image
    tilingModeHorizontal: image.wrap.x === 0 ? Texture.Repeat : image.wrap.x === 1 ? Texture.ClampToEdge : Texture.MirroredRepeat
    tilingModeVertical: image.wrap.y === 0 ? Texture.Repeat : image.wrap.y === 1 ? Texture.ClampToEdge : Texture.MirroredRepeat
    magFilter: image.magnifiesSmoothly ? Texture.Linear : Texture.Nearest
    minFilter: image.minifiesSmoothly ? Texture.Linear : Texture.Nearest
    generateMipmaps: image.hasMipmaps
    mipFilter: image.hasMipmaps ? Texture.Linear : Texture.None
    // Otherwise Qt tells it of the data's next change, after it is gone.
    Component.onDestruction: textureData = null
}
