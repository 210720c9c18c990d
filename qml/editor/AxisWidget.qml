pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Playback

// Shows which way the world's axes point. A click on one looks along it, or goes back to perspective.
Item {
    id: widget

    required property ViewCamera camera

    width: 18 * Theme.space
    height: width

    Repeater {
        model: [{ name: "X", axis: Qt.vector3d(1, 0, 0), color: Theme.axisX, side: ViewCamera.Right, tip: qsTr("Side  (Ctrl+4)") },
            { name: "Y", axis: Qt.vector3d(0, 1, 0), color: Theme.axisY, side: ViewCamera.Top, tip: qsTr("Top  (Ctrl+2)") },
            { name: "Z", axis: Qt.vector3d(0, 0, 1), color: Theme.axisZ, side: ViewCamera.Front, tip: qsTr("Front  (Ctrl+3)") }]

        Item {
            id: arm

            required property var modelData
            readonly property vector3d seen: widget.camera.seen(widget.camera.rotation, modelData.axis)
            readonly property real reach: widget.width / 2 - knob.width / 2

            x: widget.width / 2
            y: widget.height / 2
            z: seen.z

            Rectangle {
                y: -1
                width: Math.hypot(arm.seen.x, arm.seen.y) * arm.reach
                height: 2
                transformOrigin: Item.Left
                rotation: -Math.atan2(arm.seen.y, arm.seen.x) * 180 / Math.PI
                antialiasing: true
                color: arm.modelData.color
            }
            MouseArea {
                id: knob
                objectName: "axis " + arm.modelData.name
                x: arm.seen.x * arm.reach - width / 2
                y: -arm.seen.y * arm.reach - height / 2
                width: 18
                height: width
                hoverEnabled: true
                Accessible.role: Accessible.Button
                Accessible.name: arm.modelData.tip
                onClicked: widget.camera.lookFrom(arm.seen.z > 0.999 && widget.camera.orthographic ? ViewCamera.Perspective : arm.modelData.side)

                Rectangle {
                    anchors.fill: parent
                    radius: width / 2
                    color: knob.containsMouse ? Theme.text : arm.modelData.color
                }
                Label {
                    anchors.centerIn: parent
                    text: arm.modelData.name
                    font: Theme.strong
                    color: Theme.sunken
                }
                Tip {
                    text: arm.modelData.tip
                    visible: knob.containsMouse
                }
            }
        }
    }
}
