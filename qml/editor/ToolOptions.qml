pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The settings of the tool in hand.
Card {
    id: card

    required property Viewport viewport
    required property ShotCommands shot
    readonly property ToolSettings settings: viewport.settings
    readonly property int tool: viewport.tool
    readonly property bool picksMembers: tool === Viewport.Members
    readonly property bool places: tool > Viewport.Scale && !picksMembers
    // What stands on the ground has no use for a height or a depth.
    readonly property int footing: viewport.grounded && settings.footing !== 2 ? 1 : settings.footing

    component LengthBox: NumberBox {
        required property LengthSetting setting

        width: 64
        unit: "m"
        text: String(setting.meters)
        onTyped: text => setting.type(text)
        onDragged: pixels => setting.drag(pixels)
        onDragEnded: setting.endDrag()
    }

    width: options.width + 2 * Theme.space
    height: Theme.controlHeight + 2 * Theme.space
    visible: tool !== Viewport.Select && tool !== Viewport.Eyedropper && tool !== Viewport.Pin
    color: Theme.glass

    Row {
        id: options
        anchors.centerIn: parent
        spacing: Theme.space

        Button {
            objectName: "snap"
            implicitHeight: Theme.controlHeight
            visible: !card.places || card.tool === Viewport.Wall
            flat: true
            iconName: "snap"
            text: card.tool === Viewport.Scale ? qsTr("Snap to tenths") : card.tool === Viewport.Rotate ? qsTr("Snap to 15°") : qsTr("Snap to 0.5 m")
            tip: qsTr("Holding Ctrl does the opposite.")
            active: card.settings.snaps
            onClicked: card.settings.snaps = !active
        }
        Button {
            objectName: "local axes"
            implicitHeight: Theme.controlHeight
            visible: card.tool === Viewport.Move || card.tool === Viewport.Rotate
            flat: true
            text: qsTr("Local axes")
            active: card.settings.local
            onClicked: card.settings.local = !active
        }
        Repeater {
            model: card.places ? [qsTr("At height"), qsTr("On ground"), qsTr("On surfaces"), qsTr("At depth")] : []

            Button {
                required property int index
                required property string modelData

                objectName: modelData
                implicitHeight: Theme.controlHeight
                visible: index === 1 || index === 2 || !card.viewport.grounded
                flat: true
                text: modelData
                active: card.footing === index
                onClicked: card.settings.footing = index
            }
        }
        LengthBox {
            visible: card.places && card.footing === 0
            name: qsTr("Height")
            setting: card.settings.height
        }
        LengthBox {
            objectName: "depth"
            visible: card.places && card.footing === 3
            name: qsTr("Depth")
            setting: card.settings.depth
        }
        Repeater {
            model: card.picksMembers ? [qsTr("Box"), qsTr("Lasso")] : []

            Button {
                required property int index
                required property string modelData

                objectName: modelData
                implicitHeight: Theme.controlHeight
                flat: true
                text: modelData
                active: card.settings.lassos === (index === 1)
                onClicked: card.settings.lassos = index === 1
            }
        }
        Repeater {
            model: card.picksMembers ? [card.shot.addLayer, card.shot.hideMembers] : []

            Button {
                required property Command modelData

                objectName: "members " + text
                implicitHeight: Theme.controlHeight
                flat: true
                action: modelData
            }
        }
        Label {
            id: radius
            height: Theme.controlHeight
            leftPadding: 2 * Theme.space
            visible: card.tool === Viewport.Brush
            text: qsTr("Radius")
            color: Theme.mutedText
        }
        LengthBox {
            visible: radius.visible
            name: radius.text
            setting: card.settings.brushRadius
        }
        Button {
            objectName: "erase"
            implicitHeight: Theme.controlHeight
            visible: radius.visible
            flat: true
            text: qsTr("Erase")
            active: card.settings.erases
            onClicked: card.settings.erases = !active
        }
    }
}
