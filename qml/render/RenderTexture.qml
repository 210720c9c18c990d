import QtQuick
import QtQuick3D
import Covey.Render

// Shows an image that the render bridge owns, and that outlives it.
Texture {
    required property ImageTexture image
    readonly property list<int> tilings: [Texture.Repeat, Texture.ClampToEdge, Texture.MirroredRepeat]

    textureData: image
    tilingModeHorizontal: tilings[image.wrap.x]
    tilingModeVertical: tilings[image.wrap.y]
    magFilter: image.magnifiesSmoothly ? Texture.Linear : Texture.Nearest
    minFilter: image.minifiesSmoothly ? Texture.Linear : Texture.Nearest
    generateMipmaps: image.hasMipmaps
    mipFilter: image.hasMipmaps ? Texture.Linear : Texture.None
    // Otherwise Qt tells it of the data's next change, after it is gone.
    Component.onDestruction: textureData = null
}
