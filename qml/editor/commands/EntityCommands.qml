import QtQuick
import Covey.Controls
import Covey.Editor

// What is done to the selection.
Item {
    id: commands

    required property Editor editor
    readonly property EntityActions actions: editor.actions
    readonly property var traits: actions.traits
    readonly property var inContextMenu: [rename, duplicate, copy, paste, remove, hide, lock, follow, lookThrough, keyPosition, reroll,
        hideMember, showMembers, closePath, smoothPath, reversePath, pinVertices, makeTemplate, placeInstances, savePreset]

    signal renameRequested
    signal presetRequested

    readonly property Command cut: Command {
        text: qsTr("Cut")
        shortcut: "Ctrl+X"
        enabled: commands.traits.includes("any") && !commands.traits.includes("members")
        onTriggered: {
            commands.actions.copy();
            commands.actions.remove();
        }
    }
    readonly property Command copy: Command {
        text: qsTr("Copy")
        shortcut: "Ctrl+C"
        enabled: commands.traits.includes("any")
        onTriggered: commands.actions.copy()
    }
    readonly property Command paste: Command {
        text: qsTr("Paste")
        shortcut: "Ctrl+V"
        onTriggered: commands.actions.paste()
    }
    readonly property Command duplicate: Command {
        text: qsTr("Duplicate")
        shortcut: "Ctrl+D"
        enabled: commands.traits.includes("any")
        onTriggered: commands.actions.duplicate()
    }
    readonly property Command remove: Command {
        text: qsTr("Delete")
        shortcut: "Del"
        enabled: commands.traits.includes("any") || commands.editor.viewport.tool === Viewport.Path
        onTriggered: commands.editor.deleteSelection()
    }
    readonly property Command selectAll: Command {
        text: qsTr("Select All")
        shortcut: "Ctrl+A"
        onTriggered: commands.actions.selectAll()
    }
    readonly property Command rename: Command {
        text: qsTr("Rename")
        shortcut: "F2"
        enabled: commands.traits.includes("one")
        onTriggered: commands.renameRequested()
    }
    readonly property Command hide: Command {
        text: qsTr("Hide")
        shortcut: "H"
        enabled: commands.traits.includes("one")
        marked: commands.editor.selection.entity in commands.editor.selection.hidden
        onTriggered: commands.editor.selection.toggleHidden(commands.editor.selection.entity)
    }
    readonly property Command lock: Command {
        text: qsTr("Lock")
        shortcut: "L"
        enabled: commands.traits.includes("one")
        marked: commands.editor.selection.entity in commands.editor.selection.locked
        onTriggered: commands.editor.selection.toggleLocked(commands.editor.selection.entity)
    }

    readonly property Command keyPosition: Command {
        text: qsTr("Key Position")
        iconName: "key"
        shortcut: "K"
        enabled: commands.traits.includes("any")
        onTriggered: commands.actions.keyPosition()
    }
    readonly property Command makeTemplate: Command {
        text: qsTr("Make Template")
        enabled: commands.traits.includes("one") && !commands.traits.includes("template")
        onTriggered: commands.actions.makeTemplate()
    }
    readonly property Command placeInstances: Command {
        text: qsTr("Place Instances")
        enabled: commands.traits.includes("template") || commands.traits.includes("instance")
        onTriggered: commands.actions.placeInstances()
    }
    readonly property Command savePreset: Command {
        text: qsTr("Save as Preset")
        enabled: commands.traits.includes("any")
        onTriggered: commands.presetRequested()
    }

    readonly property Command closePath: Command {
        text: qsTr("Closed Path")
        enabled: commands.traits.includes("path")
        marked: commands.traits.includes("closed")
        onTriggered: commands.actions.togglePathFlag("closed")
    }
    readonly property Command smoothPath: Command {
        text: qsTr("Smooth Path")
        enabled: commands.traits.includes("path")
        marked: commands.traits.includes("smooth")
        onTriggered: commands.actions.togglePathFlag("smooth")
    }
    readonly property Command reversePath: Command {
        text: qsTr("Reverse Path")
        enabled: commands.traits.includes("path")
        onTriggered: commands.actions.reversePath()
    }
    readonly property Command pinVertices: Command {
        text: qsTr("Pin Vertices")
        enabled: commands.traits.includes("cloth")
        onTriggered: commands.editor.viewport.tool = Viewport.Pin
    }
    readonly property Command reroll: Command {
        text: qsTr("Re-roll Flock")
        enabled: commands.traits.includes("spawner")
        onTriggered: commands.actions.reroll()
    }
    readonly property Command hideMember: Command {
        text: qsTr("Hide This Member")
        enabled: commands.traits.includes("member")
        onTriggered: commands.actions.hideMember()
    }
    readonly property Command showMembers: Command {
        text: qsTr("Show Hidden Members")
        enabled: commands.traits.includes("hiddenMembers")
        onTriggered: commands.actions.showMembers()
    }

    readonly property Command lookThrough: Command {
        text: qsTr("Look Through Camera")
        enabled: commands.traits.includes("camera")
        onTriggered: commands.actions.lookThrough()
    }
    readonly property Command follow: Command {
        text: qsTr("Follow")
        shortcut: "Shift+F"
        enabled: commands.traits.includes("one") || marked
        marked: commands.editor.playback.camera.following
        onTriggered: commands.actions.follow()
    }
}
