import QtQuick
import QtQuick3D
import Covey.Render

Model {
    id: backdrop

    required property Scenery scenery

    // A color would be converted to linear, and this shader works in sRGB.
    function asVector(color: color): vector3d {
        return Qt.vector3d(color.r, color.g, color.b);
    }

    source: "#Rectangle"

    materials: CustomMaterial {
        property vector3d skyColor: backdrop.asVector(backdrop.scenery.skyColor)
        property vector3d horizonColor: backdrop.asVector(backdrop.scenery.horizonColor)
        property vector3d groundColor: backdrop.asVector(backdrop.scenery.groundColor)
        property bool hasGround: backdrop.scenery.hasGround

        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        vertexShader: "backdrop.vert"
        fragmentShader: "backdrop.frag"
    }
}
