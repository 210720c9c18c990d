import QtQuick
import QtQuick3D

// Shows data of the playback controller's, which outlives it.
Texture {
    // Otherwise Qt tells it of the data's next change, after it is gone.
    Component.onDestruction: textureData = null
}
