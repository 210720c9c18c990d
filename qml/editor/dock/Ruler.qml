pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor
import Covey.Playback

// Time, from left to right. A drag scrubs, a Shift-drag sets the loop, and the wheel zooms.
MouseArea {
    id: ruler

    required property Editor editor
    readonly property PlaybackController playback: editor.playback
    readonly property real inset: 3 * Theme.space
    readonly property real labelPixels: 48
    readonly property real duration: Math.max(playback.duration, 1)
    // It grows by whole durations as the scene plays on, but not under a drag.
    property real whole: duration
    property real zoom: 1
    property real scroll: 0
    readonly property real span: whole / zoom
    readonly property real start: Math.max(0, Math.min(scroll, whole - span))
    readonly property real unit: Math.max(editor.timeline.frameRate, 1)
    // Seconds between labels: 1, 2 or 5 times a power of ten, in the unit that time reads in.
    readonly property real stride: {
        const least = Math.max(span * unit * labelPixels / Math.max(width, 100), unit > 1 ? 1 : 0);
        const power = Math.pow(10, Math.floor(Math.log10(least)));
        return power * [1, 2, 5, 10].find(times => power * times >= least) / unit;
    }
    property real loopAnchor: -1

    function placeOf(time: real): real {
        return inset + (time - start) / span * (width - 2 * inset);
    }

    function timeAt(atX: real): real {
        return Math.max(0, Math.min(whole, start + (atX - inset) / (width - 2 * inset) * span));
    }

    function follow(atX: real): void {
        const time = editor.timeline.snapped(timeAt(atX));
        if (loopAnchor < 0) {
            playback.seek(time);
        } else if (time !== loopAnchor) {
            playback.loopStart = Math.min(time, loopAnchor);
            playback.loopEnd = Math.max(time, loopAnchor);
            playback.looping = true;
        }
    }

    objectName: "ruler"
    implicitHeight: Theme.controlHeight + Theme.space
    clip: true
    hoverEnabled: true
    Accessible.role: Accessible.Slider
    Accessible.name: qsTr("Timeline")

    onPressed: mouse => {
        forceActiveFocus();
        const isOn = time => playback.looping && Math.abs(placeOf(time) - mouse.x) < 6;
        loopAnchor = isOn(playback.loopStart) ? playback.loopEnd : isOn(playback.loopEnd) ? playback.loopStart
            : mouse.modifiers & Qt.ShiftModifier ? editor.timeline.snapped(timeAt(mouse.x)) : -1;
        follow(mouse.x);
    }
    onPositionChanged: mouse => {
        if (pressed)
            follow(mouse.x);
    }
    onWheel: wheel => {
        const held = timeAt(wheel.x);
        const share = (held - start) / span;
        zoom = Math.max(1, Math.min(zoom * Math.exp(wheel.angleDelta.y / 500), whole * 2));
        scroll = held - (share + wheel.angleDelta.x / 1000) * span;
    }

    Connections {
        target: ruler.playback

        function onSnapshotChanged(): void {
            if (!ruler.pressed)
                ruler.whole = ruler.duration * Math.max(1, Math.ceil(Math.max(ruler.playback.time, ruler.playback.seekTime) / ruler.duration));
            if (ruler.playback.playing && (ruler.playback.time < ruler.start || ruler.playback.time > ruler.start + ruler.span))
                ruler.scroll = ruler.playback.time;
        }
    }

    Rectangle {
        anchors.fill: parent
        anchors.leftMargin: Theme.space
        anchors.rightMargin: Theme.space
        radius: Theme.radius
        color: Theme.sunken
    }
    Rectangle {
        x: ruler.placeOf(ruler.playback.loopStart)
        width: ruler.placeOf(ruler.playback.loopEnd) - x
        height: parent.height
        visible: ruler.playback.looping
        color: Theme.accentWash
        border.color: Theme.volumeGuide
    }
    Repeater {
        // Not from the span and the stride: one changes before the other, and their ratio can then be huge.
        model: Math.ceil(Math.max(ruler.width, 100) / ruler.labelPixels) + 1

        Rectangle {
            id: mark

            required property int index
            readonly property real time: (Math.ceil(ruler.start / ruler.stride) + index) * ruler.stride

            x: Math.round(ruler.placeOf(time))
            anchors.bottom: parent.bottom
            width: 1
            height: 2 * Theme.space
            visible: x < ruler.width - ruler.inset / 2
            color: Theme.line

            Label {
                anchors.horizontalCenter: parent.horizontalCenter
                anchors.bottom: parent.top
                anchors.bottomMargin: 2
                text: String(Number((mark.time * ruler.unit).toFixed(2)))
                font: Theme.small
                color: Theme.faintText
            }
        }
    }
    Repeater {
        model: Array.from(ruler.editor.lanes.lanes).filter(lane => lane.verdict === "failed")

        Rectangle {
            required property var modelData

            objectName: "failure mark"
            x: ruler.placeOf(modelData.failedAt) - width / 2
            y: ruler.height - height - 1
            width: 2 * Theme.space
            height: width
            radius: width / 2
            color: Theme.error
        }
    }
    // What a seek has yet to work through.
    Rectangle {
        x: ruler.placeOf(ruler.playback.time)
        anchors.bottom: parent.bottom
        width: ruler.placeOf(ruler.playback.seekTime) - x
        height: 3
        visible: ruler.playback.seekTime > ruler.playback.time
        color: Theme.triggerGuide
    }
    Rectangle {
        x: ruler.placeOf(ruler.playback.time) - 1
        width: 2
        height: parent.height
        color: Theme.accent
    }
    Button {
        objectName: "cancel seek"
        anchors.centerIn: parent
        implicitHeight: Theme.controlHeight - 2
        visible: !ruler.pressed && ruler.playback.note === "" && ruler.playback.seekTime > ruler.playback.time + 0.5
        text: qsTr("Cancel seeking")
        onClicked: ruler.playback.cancelSeek()
    }
    Tip {
        y: -height - Theme.space
        text: qsTr("Drag to scrub, Shift-drag to loop, and scroll to zoom.")
        visible: ruler.containsMouse && !ruler.activeFocus
    }
}
