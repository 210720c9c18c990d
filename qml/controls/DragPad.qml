import QtQuick

// Reports where it is pressed or dragged, from 0 to 1 across and down, and rings the place that it is given.
MouseArea {
    id: pad

    property real markX: 0.5
    property real markY: 0.5

    signal moved(real across, real down)

    function report(atX: real, atY: real): void {
        moved(Math.max(0, Math.min(1, atX / width)), Math.max(0, Math.min(1, atY / height)));
    }

    preventStealing: true
    onPressed: mouse => report(mouse.x, mouse.y)
    onPositionChanged: mouse => report(mouse.x, mouse.y)

    Rectangle {
        x: pad.markX * pad.width - radius
        y: pad.markY * pad.height - radius
        z: 1
        width: 14
        height: 14
        radius: 7
        color: "transparent"
        border.color: Theme.text
        border.width: 2
    }
}
