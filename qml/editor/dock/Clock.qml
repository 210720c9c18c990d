import QtQuick
import Covey.Controls
import Covey.Editor
import Covey.Playback

// The time, how it reads, and the speed of playing.
Row {
    id: clock

    required property Editor editor
    readonly property PlaybackController playback: editor.playback
    readonly property real frameRate: editor.timeline.frameRate
    readonly property var rates: Array.from(new Set([24, 25, 30, 50, 60, editor.timeline.sceneRate])).sort((a, b) => a - b)
    property real timeBeforeDrag: -1

    spacing: 2

    NumberBox {
        objectName: "time"
        width: 68
        name: qsTr("Time")
        unit: clock.frameRate > 0 ? "f" : "s"
        text: clock.frameRate > 0 ? String(Math.round(clock.playback.playhead * clock.frameRate)) : clock.playback.playhead.toFixed(2)
        onTyped: text => clock.editor.timeline.seekToTyped(text)
        onDragged: pixels => {
            if (clock.timeBeforeDrag < 0)
                clock.timeBeforeDrag = clock.playback.playhead;
            clock.playback.seek(clock.editor.timeline.snapped(clock.timeBeforeDrag + pixels / 40));
        }
        onDragEnded: clock.timeBeforeDrag = -1
    }
    ChoiceButton {
        objectName: "time unit"
        tip: qsTr("How time reads. A frame rate is the scene's, and exports use it too.")
        options: [{ key: "0", label: qsTr("Seconds") }, ...clock.rates.map(rate => ({ key: String(rate), label: qsTr("%1 fps").arg(rate) }))]
        current: String(clock.frameRate)
        onChosen: key => {
            clock.editor.timeline.frameRate = Number(key);
            clock.editor.preferences.setNumber("showsFrames", key === "0" ? 0 : 1);
        }
        Component.onCompleted: clock.editor.timeline.frameRate = clock.editor.preferences.number("showsFrames", 0) * clock.editor.timeline.sceneRate
    }
    ChoiceButton {
        objectName: "speed"
        tip: qsTr("Speed of playing")
        options: Array.from([0.1, 0.25, 0.5, 1, 2, 4]).map(speed => ({ key: String(speed), label: qsTr("%1×").arg(speed) }))
        current: String(clock.playback.speed)
        onChosen: key => clock.playback.speed = Number(key)
    }
}
