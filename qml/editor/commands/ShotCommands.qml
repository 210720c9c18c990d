import QtQuick
import Covey.Controls
import Covey.Editor

// What directs a shot.
Item {
    id: commands

    required property Editor editor
    readonly property var traits: editor.actions.traits

    readonly property Command lockTake: Command {
        text: qsTr("Lock Take")
        iconName: "lock"
        shortcut: "Shift+L"
        enabled: commands.editor.takeLock.canLock
        onTriggered: commands.editor.takeLock.lock()
    }
    readonly property Command unlockTake: Command {
        text: qsTr("Unlock Take")
        enabled: commands.editor.takeLock.canUnlock
        onTriggered: commands.editor.takeLock.unlock()
    }
    readonly property Command tryTakes: Command {
        text: qsTr("Try Takes…")
        shortcut: "Shift+T"
        enabled: !commands.editor.document.empty
        onTriggered: commands.editor.takes.open()
    }
    readonly property Command addLayer: Command {
        text: qsTr("New Layer")
        iconName: "layer"
        enabled: commands.traits.includes("members")
        onTriggered: commands.editor.actions.addLayer()
    }
    readonly property Command hideMembers: Command {
        text: qsTr("Hide Members")
        iconName: "hidden"
        enabled: commands.traits.includes("members")
        onTriggered: commands.editor.actions.hideMembers()
    }
    readonly property Command addCheck: Command {
        text: qsTr("New Check")
        iconName: "check"
        enabled: commands.traits.includes("agent") || commands.traits.includes("spawner")
        onTriggered: commands.editor.actions.addCheck()
    }
    readonly property Command cameraView: Command {
        text: qsTr("Camera View")
        shortcut: "0"
        marked: commands.editor.playback.camera.gate.width > 0
        onTriggered: commands.editor.toggleCameraView()
    }
}
