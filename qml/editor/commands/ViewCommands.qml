import QtQuick
import Covey.Controls
import Covey.Editor
import Covey.Playback

// What the viewport shows.
Item {
    id: commands

    required property Editor editor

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
        onTriggered: commands.editor.playback.resetCamera()
    }
    readonly property Command perspective: Command {
        text: qsTr("Perspective")
        shortcut: "Ctrl+1"
        onTriggered: commands.editor.playback.camera.lookFrom(ViewCamera.Perspective)
    }
    readonly property Command fromTop: Command {
        text: qsTr("Top")
        shortcut: "Ctrl+2"
        onTriggered: commands.editor.playback.camera.lookFrom(ViewCamera.Top)
    }
    readonly property Command fromFront: Command {
        text: qsTr("Front")
        shortcut: "Ctrl+3"
        onTriggered: commands.editor.playback.camera.lookFrom(ViewCamera.Front)
    }
    readonly property Command fromSide: Command {
        text: qsTr("Side")
        shortcut: "Ctrl+4"
        onTriggered: commands.editor.playback.camera.lookFrom(ViewCamera.Right)
    }
    readonly property Command clothOnGpu: Command {
        text: qsTr("Cloth on the GPU (Not Exact)")
        marked: commands.editor.playback.clothOnGpu
        onTriggered: commands.editor.setClothOnGpu(!marked)
    }
    readonly property Command automaticQuality: Command {
        text: qsTr("Automatic Quality")
        marked: commands.editor.playback.quality === PlaybackController.Automatic
        onTriggered: commands.editor.setQuality(PlaybackController.Automatic)
    }
    readonly property Command lowQuality: Command {
        text: qsTr("Low Quality")
        marked: commands.editor.playback.quality === PlaybackController.Low
        onTriggered: commands.editor.setQuality(PlaybackController.Low)
    }
    readonly property Command highQuality: Command {
        text: qsTr("High Quality")
        marked: commands.editor.playback.quality === PlaybackController.High
        onTriggered: commands.editor.setQuality(PlaybackController.High)
    }
    readonly property Command density: Command {
        text: qsTr("Density")
        shortcut: "Shift+D"
        marked: commands.editor.viewport.density.shown
        onTriggered: commands.editor.viewport.density.shown = !marked
    }
    readonly property Command sights: Command {
        text: qsTr("View Cones and States")
        shortcut: "V"
        marked: commands.editor.viewport.debugOverlay.showsAllSights
        onTriggered: commands.editor.viewport.debugOverlay.showsAllSights = !marked
    }
    readonly property Command trails: Command {
        text: qsTr("Future Trails")
        shortcut: "T"
        marked: commands.editor.viewport.debugOverlay.showsTrails
        onTriggered: commands.editor.viewport.debugOverlay.showsTrails = !marked
    }
}
