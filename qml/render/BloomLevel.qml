import QtQuick

// A blurred copy of `source` that is `rows` high, whatever the picture's size, so that bloom looks the same at any.
PostPass {
    required property Item source
    required property int rows
    property real threshold: 0
    readonly property vector2d texelSize: Qt.vector2d(1 / width, 1 / height)

    width: Math.max(1, Math.min(2048, Math.round(rows * source.width / Math.max(source.height, 1))))
    height: rows
    fragmentShader: "qrc:/covey/bloom_level.frag.qsb"
}
