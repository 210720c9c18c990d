import QtQuick
import QtQuick3D

// A TextureInput must let go of its texture before it is destroyed, or Qt 6.4 corrupts memory.
TextureInput {
    Component.onDestruction: texture = null
}
