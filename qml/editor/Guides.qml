import QtQuick
import QtQuick3D
import Covey.Controls
import Covey.Editor

Model {
    id: guides

    required property Viewport viewport
    required property size pictureSize
    required property real pixelRatio
    property bool hidden

    source: "#Rectangle"
    visible: viewport.guides.count > 0 && !hidden
    instancing: viewport.guides
    depthBias: -2000

    materials: CustomMaterial {
        property vector2d pictureSize: Qt.vector2d(guides.pictureSize.width, guides.pictureSize.height)
        property real pixelRatio: guides.pixelRatio

        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        vertexShader: "guide.vert"
        fragmentShader: "guide.frag"
    }

    Component.onCompleted: viewport.lineColors = Theme.lineColors
}
