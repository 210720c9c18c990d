import QtQuick
import QtQuick3D
import Covey.Controls
import Covey.Editor

// The walkers' density, as colors on the floors.
Model {
    id: map

    required property DensityOverlay density
    property bool hidden
    // Bodies hide the floor just where it matters most, so a second, fainter map tints them.
    property bool tintsBodies

    // A color would reach the shader as linear light, and the picture holds sRGB.
    function stop(walkers: int): vector3d {
        const color = Qt.color(Theme.densityColors[walkers]);
        return Qt.vector3d(color.r, color.g, color.b);
    }

    source: "#Rectangle"
    visible: density.cells.count > 0 && !hidden
    instancing: density.cells
    // Before particles and guides.
    depthBias: tintsBodies ? 1000 : 2000

    materials: CustomMaterial {
        property bool tintsBodies: map.tintsBodies
        property vector3d stop0: map.stop(0)
        property vector3d stop1: map.stop(1)
        property vector3d stop2: map.stop(2)
        property vector3d stop3: map.stop(3)
        property vector3d stop4: map.stop(4)
        property vector3d stop5: map.stop(5)

        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        vertexShader: "heat.vert"
        fragmentShader: "heat.frag"
    }
}
