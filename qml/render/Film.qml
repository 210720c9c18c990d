import QtQuick
import Covey.Render

// Turns premultiplied linear light into the picture that is shown, with bloom and tone mapping.
ShaderEffect {
    id: picture

    required property Item light
    // RenderBridge's.
    required property vector3d film
    readonly property Item bloom: sum
    readonly property real premultiplies: blending ? 1 : 0

    fragmentShader: "qrc:/covey/develop.frag.qsb"

    BloomLevel { id: first; source: picture.light; rows: 256; threshold: picture.film.y }
    BloomLevel { id: second; source: first; rows: 128 }
    BloomLevel { id: third; source: second; rows: 64 }
    BloomLevel { id: fourth; source: third; rows: 32 }
    BloomLevel { id: fifth; source: fourth; rows: 16 }

    PostPass {
        id: sum

        readonly property Item level1: first
        readonly property Item level2: second
        readonly property Item level3: third
        readonly property Item level4: fourth
        readonly property Item level5: fifth

        width: first.width
        height: first.height
        fragmentShader: "qrc:/covey/bloom_sum.frag.qsb"
    }
}
