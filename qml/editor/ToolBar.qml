pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Column {
    id: bar

    required property Commands commands
    readonly property Viewport viewport: commands.editor.viewport

    spacing: Theme.space

    Card {
        width: tools.width + 2 * Theme.space
        height: tools.height + 2 * Theme.space
        color: Theme.glass

        Row {
            id: tools
            anchors.centerIn: parent
            spacing: 2

            Repeater {
                model: [bar.commands.selectTool, bar.commands.agentTool, bar.commands.flockTool, bar.commands.pathTool, bar.commands.emitterTool,
                    bar.commands.obstacleTool]

                Button {
                    required property ToolCommand modelData

                    objectName: "tool " + text
                    action: modelData
                    active: modelData.current
                    flat: true
                }
            }
            IconButton {
                action: bar.commands.frameSelection
            }
        }
    }

    Card {
        anchors.horizontalCenter: parent.horizontalCenter
        width: options.width + 4 * Theme.space
        height: options.height + 2 * Theme.space
        visible: bar.viewport.tool !== Viewport.Select && bar.viewport.tool !== Viewport.Obstacle
        color: Theme.glass

        Row {
            id: options
            anchors.right: parent.right
            anchors.rightMargin: Theme.space
            anchors.verticalCenter: parent.verticalCenter
            spacing: 2 * Theme.space

            Label {
                id: label
                height: parent.height
                text: qsTr("Place at height")
                color: Theme.mutedText
            }
            NumberBox {
                width: 72
                name: label.text
                unit: "m"
                text: String(bar.viewport.workHeight)
                onTyped: text => bar.viewport.typeWorkHeight(text)
                onDragged: pixels => bar.viewport.dragWorkHeight(pixels)
                onDragEnded: bar.viewport.endWorkHeightDrag()
            }
        }
    }
}
