import QtQuick
import Covey.Editor

// The tools of the viewport.
Item {
    id: commands

    required property Viewport viewport

    readonly property ToolCommand selectTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Select
        text: qsTr("Select")
        iconName: "select"
        shortcut: "Q"
    }
    readonly property ToolCommand moveTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Move
        text: qsTr("Move")
        iconName: "move"
        shortcut: "W"
    }
    readonly property ToolCommand rotateTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Rotate
        text: qsTr("Rotate")
        iconName: "rotate"
        shortcut: "E"
    }
    readonly property ToolCommand scaleTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Scale
        text: qsTr("Scale")
        iconName: "scale"
        shortcut: "R"
    }
    readonly property ToolCommand memberTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Members
        text: qsTr("Select Members")
        iconName: "members"
        shortcut: "B"
    }
    readonly property ToolCommand agentTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Agent
        text: qsTr("Agent")
        iconName: "agent"
        shortcut: "1"
    }
    readonly property ToolCommand flockTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Flock
        text: qsTr("Flock")
        iconName: "flock"
        shortcut: "2"
    }
    readonly property ToolCommand pathTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Path
        text: qsTr("Path")
        iconName: "path"
        shortcut: "3"
    }
    readonly property ToolCommand emitterTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Emitter
        text: qsTr("Emitter")
        iconName: "emitter"
        shortcut: "4"
    }
    readonly property ToolCommand obstacleTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Obstacle
        text: qsTr("Obstacle")
        iconName: "obstacle"
        shortcut: "5"
    }
    readonly property ToolCommand brushTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Brush
        text: qsTr("Brush")
        iconName: "brush"
        shortcut: "6"
    }
    readonly property ToolCommand lightTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Light
        text: qsTr("Light")
        iconName: "light"
        shortcut: "7"
    }
    readonly property ToolCommand cameraTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Camera
        text: qsTr("Camera")
        iconName: "camera"
        shortcut: "8"
    }
    readonly property ToolCommand wallTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Wall
        text: qsTr("Wall")
        iconName: "wall"
        shortcut: "9"
    }
    readonly property ToolCommand volumeTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Volume
        text: qsTr("Volume")
        iconName: "volume"
    }
    readonly property ToolCommand linkTool: ToolCommand {
        viewport: commands.viewport
        tool: Viewport.Link
        text: qsTr("Link")
        iconName: "link"
    }
}
