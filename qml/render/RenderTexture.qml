import QtQuick
import QtQuick3D

// Shows texture data that the render bridge owns, and that outlives it.
Texture {
    // Otherwise Qt tells it of the data's next change, after it is gone.
    Component.onDestruction: textureData = null
}
