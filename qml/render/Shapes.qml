pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// The built-in shapes, and their shadows on the ground.
Node {
    id: all

    required property RenderBridge renderer

    CustomMaterial {
        id: matte
        cullMode: Material.NoCulling
        vertexShader: "shape.vert"
        fragmentShader: "shape.frag"
    }

    CustomMaterial {
        id: shadow
        shadingMode: CustomMaterial.Unshaded
        cullMode: Material.NoCulling
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        vertexShader: "shadow.vert"
        fragmentShader: "shadow.frag"
    }

    // One draw for each shape, however many entities have it.
    Repeater3D {
        model: all.renderer.shapeCount

        Model {
            id: shapes

            required property int index
            readonly property InstanceTable table: all.renderer.shapeTable(index)

            visible: table.count > 0
            instancing: table
            geometry: ShapeGeometry {
                shape: shapes.index
            }
            materials: [matte]

            Model {
                visible: all.renderer.scenery.hasGround
                instancing: shapes.table
                instanceRoot: shapes
                geometry: shapes.geometry
                materials: [shadow]
                depthBias: 2000
            }
        }
    }
}
