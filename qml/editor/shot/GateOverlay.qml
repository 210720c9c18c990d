pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The frame of the camera that the viewport looks through. What lies outside it is dimmed.
Item {
    id: overlay

    required property Editor editor
    readonly property rect gate: editor.playback.camera.gate
    property bool showsThirds: editor.preferences.number("showsThirds", 1) !== 0

    objectName: "gate"
    visible: gate.width > 0
    clip: true

    Rectangle {
        readonly property real reach: Math.max(overlay.width, overlay.height)

        x: overlay.gate.x - reach
        y: overlay.gate.y - reach
        width: overlay.gate.width + 2 * reach
        height: overlay.gate.height + 2 * reach
        color: "transparent"
        border.width: reach
        border.color: Theme.veil
    }
    Rectangle {
        id: frame
        x: overlay.gate.x
        y: overlay.gate.y
        width: overlay.gate.width
        height: overlay.gate.height
        color: "transparent"
        border.color: Theme.quietGuide

        Repeater {
            model: overlay.showsThirds ? 4 : 0

            Rectangle {
                required property int index
                readonly property bool upright: index < 2
                readonly property real share: (index % 2 + 1) / 3

                x: upright ? Math.round(share * frame.width) : 0
                y: upright ? 0 : Math.round(share * frame.height)
                width: upright ? 1 : frame.width
                height: upright ? frame.height : 1
                color: Theme.quietGuide
            }
        }
    }
    Card {
        anchors.horizontalCenter: parent.horizontalCenter
        // Below where the run's note appears.
        y: overlay.height - height - 2 * Theme.space
        width: row.width + 2 * Theme.space
        height: Theme.controlHeight + 2 * Theme.space
        color: Theme.glass

        Row {
            id: row
            anchors.centerIn: parent
            leftPadding: 2 * Theme.space
            spacing: 3 * Theme.space

            Label {
                objectName: "gate caption"
                height: Theme.controlHeight
                text: overlay.editor.gate.caption
                color: Theme.mutedText
            }
            Button {
                objectName: "thirds"
                implicitHeight: Theme.controlHeight
                flat: true
                text: qsTr("Thirds")
                active: overlay.showsThirds
                onClicked: {
                    overlay.showsThirds = !active;
                    overlay.editor.preferences.setNumber("showsThirds", active ? 1 : 0);
                }
            }
        }
    }
}
