pragma ComponentBehavior: Bound
import QtQuick
import QtQuick3D
import Covey.Render

// The scene's lights or, if it has none, a key light.
Node {
    id: lights

    required property Scenery scenery

    DirectionalLight {
        visible: lights.scenery.lightCount === 0
        eulerRotation: Qt.vector3d(-52, -20, 0)
        color: "#fff3e0"
        brightness: 0.85
    }

    Repeater3D {
        model: lights.scenery.lightCount

        Node {
            id: slot

            required property int index
            readonly property RenderLight light: lights.scenery.light(index)
            // Qt's unit of distance for fading is 100 of ours.
            readonly property real fade: 10000 / (light.range * light.range)

            position: light.position
            rotation: light.rotation

            DirectionalLight {
                visible: slot.light.type === RenderLight.Directional
                color: slot.light.color
                brightness: slot.light.intensity
            }
            PointLight {
                visible: slot.light.type === RenderLight.Point
                color: slot.light.color
                brightness: slot.light.intensity
                quadraticFade: slot.fade
            }
            SpotLight {
                visible: slot.light.type === RenderLight.Spot
                color: slot.light.color
                brightness: slot.light.intensity
                quadraticFade: slot.fade
                coneAngle: slot.light.coneAngle / 2
                innerConeAngle: slot.light.coneAngle / 2.5
            }
        }
    }
}
