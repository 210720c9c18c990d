import QtQuick

// One step of the work on a whole picture. It is drawn only when a later one reads it.
ShaderEffect {
    visible: false
    blending: false
    layer.enabled: true
    layer.smooth: true
    layer.format: ShaderEffectSource.RGBA16F
}
