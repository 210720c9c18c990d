import QtQuick
import Covey.Controls
import Covey.Editor

// Everything that the menus, buttons and keys do.
Item {
    id: commands

    required property Editor editor

    signal quitRequested
    // What is half typed or half drawn should join the scene now.
    signal settleRequested

    readonly property Command newScene: Command {
        text: qsTr("New")
        shortcut: "Ctrl+N"
        onTriggered: commands.settled().newScene()
    }
    readonly property Command open: Command {
        text: qsTr("Open…")
        shortcut: "Ctrl+O"
        onTriggered: commands.settled().chooseScene()
    }
    readonly property Command importEmitter: Command {
        text: qsTr("Import Emitter…")
        shortcut: "Ctrl+I"
        onTriggered: commands.editor.chooseImport()
    }
    readonly property Command save: Command {
        text: qsTr("Save")
        shortcut: "Ctrl+S"
        onTriggered: commands.settled().save()
    }
    readonly property Command saveAs: Command {
        text: qsTr("Save As…")
        shortcut: "Ctrl+Shift+S"
        onTriggered: commands.settled().saveAs()
    }
    readonly property Command quit: Command {
        text: qsTr("Quit")
        shortcut: "Ctrl+Q"
        onTriggered: commands.quitRequested()
    }

    readonly property Command undo: Command {
        text: qsTr("Undo %1").arg(commands.editor.document.undoName)
        shortcut: "Ctrl+Z"
        enabled: commands.editor.document.undoName !== "" || commands.editor.viewport.tool === Viewport.Path
        onTriggered: commands.editor.undo()
    }
    readonly property Command redo: Command {
        text: qsTr("Redo %1").arg(commands.editor.document.redoName)
        shortcut: "Ctrl+Shift+Z"
        enabled: commands.editor.document.redoName !== ""
        onTriggered: commands.editor.document.redo()
    }
    readonly property Command remove: Command {
        text: qsTr("Delete")
        shortcut: "Del"
        enabled: commands.editor.selection.entity !== "" || commands.editor.viewport.tool === Viewport.Path
        onTriggered: commands.editor.deleteSelection()
    }

    readonly property ToolCommand selectTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Select
        text: qsTr("Select")
        iconName: "select"
        shortcut: "Q"
    }
    readonly property ToolCommand agentTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Agent
        text: qsTr("Agent")
        iconName: "agent"
        shortcut: "1"
    }
    readonly property ToolCommand flockTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Flock
        text: qsTr("Flock")
        iconName: "flock"
        shortcut: "2"
    }
    readonly property ToolCommand pathTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Path
        text: qsTr("Path")
        iconName: "path"
        shortcut: "3"
    }
    readonly property ToolCommand emitterTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Emitter
        text: qsTr("Emitter")
        iconName: "emitter"
        shortcut: "4"
    }
    readonly property ToolCommand obstacleTool: ToolCommand {
        viewport: commands.editor.viewport
        tool: Viewport.Obstacle
        text: qsTr("Obstacle")
        iconName: "obstacle"
        shortcut: "5"
    }
    readonly property Command addLight: Command {
        text: qsTr("Light")
        onTriggered: commands.editor.addLight()
    }
    readonly property Command addCamera: Command {
        text: qsTr("Camera at This View")
        onTriggered: commands.editor.addCamera()
    }
    readonly property Command addGroup: Command {
        text: qsTr("Empty Group")
        onTriggered: commands.editor.addGroup()
    }

    readonly property Command frameSelection: Command {
        text: qsTr("Frame Selection")
        iconName: "frame"
        shortcut: "F"
        onTriggered: commands.editor.viewport.frameSelection()
    }
    readonly property Command frameAll: Command {
        text: qsTr("Frame All")
        shortcut: "Home"
        onTriggered: commands.editor.viewport.frameAll()
    }
    readonly property Command playerView: Command {
        text: qsTr("The Player's View")
        iconName: "camera"
        shortcut: "C"
        onTriggered: commands.editor.stage.resetCamera()
    }

    readonly property Command play: Command {
        text: commands.editor.stage.playing ? qsTr("Pause") : qsTr("Play")
        iconName: commands.editor.stage.playing ? "pause" : "play"
        shortcut: "Space"
        onTriggered: commands.editor.stage.togglePlay()
    }
    readonly property Command step: Command {
        text: qsTr("Step")
        iconName: "step"
        shortcut: "."
        onTriggered: commands.editor.stage.step()
    }
    readonly property Command stop: Command {
        text: qsTr("Stop")
        iconName: "stop"
        shortcut: "Shift+Space"
        onTriggered: commands.editor.stage.stop()
    }
    readonly property Command saveInput: Command {
        text: qsTr("Save Input…")
        enabled: commands.editor.stage.pilot.interactive
        onTriggered: commands.editor.saveInput()
    }
    readonly property Command runInPlayer: Command {
        text: qsTr("Run in Player")
        iconName: "player"
        shortcut: "F5"
        onTriggered: commands.settled().runInPlayer()
    }

    function settled(): FileActions {
        settleRequested();
        return editor.files;
    }

    // Second keys, and keys with no menu item.
    Shortcut {
        sequence: "Ctrl+Y"
        onActivated: commands.redo.trigger()
    }
    Shortcut {
        sequence: "Backspace"
        onActivated: commands.remove.trigger()
    }
    Shortcut {
        sequence: "Esc"
        onActivated: commands.editor.cancel()
    }
}
