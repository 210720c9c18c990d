import QtQuick
import Covey.Controls
import Covey.Editor

// Everything that the menus, buttons and keys do.
Item {
    id: commands

    required property Editor editor
    readonly property var inContextMenu: [...entity.inContextMenu, shot.addLayer, shot.hideMembers, shot.lockTake, shot.unlockTake]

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
        text: qsTr("Import…")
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
    readonly property Command exportAgain: Command {
        text: enabled ? qsTr("Export %1 Again").arg(commands.editor.exports.lastFileName) : qsTr("Export Again")
        shortcut: "Ctrl+E"
        enabled: commands.editor.exports.lastFileName !== ""
        onTriggered: {
            commands.settleRequested();
            commands.editor.exports.exportAgain();
        }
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
    readonly property ToolCommands tools: ToolCommands {
        parent: commands
        viewport: commands.editor.viewport
    }
    readonly property EntityCommands entity: EntityCommands {
        parent: commands
        editor: commands.editor
    }
    readonly property ShotCommands shot: ShotCommands {
        parent: commands
        editor: commands.editor
    }
    readonly property ViewCommands view: ViewCommands {
        parent: commands
        editor: commands.editor
    }

    readonly property Command addCamera: Command {
        text: qsTr("Camera at This View")
        onTriggered: commands.editor.addCamera()
    }
    readonly property Command addText: Command {
        text: qsTr("Text to Form")
        onTriggered: commands.editor.addText()
    }
    readonly property Command addGroup: Command {
        text: qsTr("Empty Group")
        onTriggered: commands.editor.addGroup()
    }

    readonly property Command play: Command {
        text: commands.editor.playback.playing ? qsTr("Pause") : qsTr("Play")
        iconName: commands.editor.playback.playing ? "pause" : "play"
        shortcut: "Space"
        onTriggered: commands.editor.playback.togglePlay()
    }
    readonly property Command step: Command {
        text: qsTr("Step")
        iconName: "step"
        shortcut: "."
        onTriggered: commands.editor.playback.step()
    }
    readonly property Command stepBack: Command {
        text: qsTr("Step Back")
        iconName: "back"
        shortcut: ","
        onTriggered: commands.editor.playback.step(-1)
    }
    readonly property Command lastKey: Command {
        text: qsTr("Previous Key")
        shortcut: "["
        onTriggered: commands.editor.timeline.seekToKey(-1)
    }
    readonly property Command nextKey: Command {
        text: qsTr("Next Key")
        shortcut: "]"
        onTriggered: commands.editor.timeline.seekToKey(1)
    }
    readonly property Command loop: Command {
        text: qsTr("Loop")
        iconName: "loop"
        shortcut: "Ctrl+L"
        marked: commands.editor.playback.looping
        onTriggered: commands.editor.playback.looping = !marked
    }
    readonly property Command stop: Command {
        text: qsTr("Stop")
        iconName: "stop"
        shortcut: "Shift+Space"
        onTriggered: commands.editor.playback.stop()
    }
    readonly property Command saveInput: Command {
        text: qsTr("Save Input…")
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
        onActivated: commands.entity.remove.trigger()
    }
    Shortcut {
        sequence: "Esc"
        onActivated: commands.editor.cancel()
    }
}
