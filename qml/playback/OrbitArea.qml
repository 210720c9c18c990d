import QtQuick
import Covey.Playback

// Moves a camera: a drag orbits, or with Shift or the middle button pans; scrolling or pinching zooms.
MouseArea {
    id: area

    required property ViewCamera camera
    // Set by whoever has its own use for the present press of the left button.
    property bool toolHasPress
    // The pointer is then only passed on.
    property bool fixed
    property point last

    acceptedButtons: Qt.AllButtons
    hoverEnabled: true

    onPressed: mouse => last = Qt.point(mouse.x, mouse.y)
    onPositionChanged: mouse => {
        const drag = Qt.point(mouse.x - last.x, mouse.y - last.y);
        last = Qt.point(mouse.x, mouse.y);
        if (fixed || !pressed || toolHasPress && pressedButtons & Qt.LeftButton)
            return;
        if (mouse.modifiers & Qt.ShiftModifier || mouse.buttons & Qt.MiddleButton)
            camera.pan(drag);
        else
            camera.turn(drag);
    }
    onWheel: wheel => {
        if (fixed)
            return;
        const scroll = Qt.point(wheel.angleDelta.x / 3, wheel.angleDelta.y / 3);
        if (wheel.modifiers & Qt.ShiftModifier)
            camera.pan(scroll);
        else if (Math.abs(scroll.x) > Math.abs(scroll.y))
            camera.turn(Qt.point(scroll.x, 0));
        else
            camera.zoom(Math.exp(-scroll.y / 300));
    }

    PinchHandler {
        property real lastScale: 1

        target: null
        enabled: !area.fixed
        onActiveChanged: lastScale = 1
        onActiveScaleChanged: {
            if (active)
                area.camera.zoom(lastScale / activeScale);
            lastScale = activeScale;
        }
    }
}
