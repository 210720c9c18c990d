pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Column {
    id: bar

    required property Commands commands
    required property real room
    readonly property ToolCommands tools: commands.tools

    spacing: Theme.space

    Card {
        anchors.horizontalCenter: parent.horizontalCenter
        width: buttons.width + 2 * Theme.space
        height: buttons.height + 2 * Theme.space
        color: Theme.glass

        Row {
            id: buttons
            anchors.centerIn: parent
            spacing: 1

            Repeater {
                model: [bar.tools.selectTool, bar.tools.moveTool, bar.tools.rotateTool, bar.tools.scaleTool, bar.tools.memberTool]

                IconButton {
                    required property ToolCommand modelData

                    objectName: "tool " + text
                    action: modelData
                }
            }
            Item {
                width: 2 * Theme.space + 1
                height: parent.height

                Rectangle {
                    anchors.centerIn: parent
                    width: 1
                    height: 4 * Theme.space
                    color: Theme.line
                }
            }
            Repeater {
                model: [bar.tools.agentTool, bar.tools.flockTool, bar.tools.pathTool, bar.tools.emitterTool, bar.tools.obstacleTool,
                    bar.tools.wallTool, bar.tools.brushTool, bar.tools.lightTool, bar.tools.cameraTool]

                Button {
                    required property int index
                    required property ToolCommand modelData

                    objectName: "tool " + text
                    action: modelData
                    flat: true
                    showsText: bar.room > (index < 5 ? 720 : index === 5 ? 770 : 940)
                }
            }
        }
    }

    ToolOptions {
        anchors.horizontalCenter: parent.horizontalCenter
        viewport: bar.commands.editor.viewport
        shot: bar.commands.shot
    }
}
