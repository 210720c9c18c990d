pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The keys of a curve or gradient. A click adds one, a drag or the arrows move it, and a right click or Delete removes it.
MouseArea {
    id: track

    required property InspectorRow row
    // Whether a key's value is its height; if not, keys sit on the middle line in their own colors.
    property bool hasHeights
    property int selected: 0
    property bool moving
    readonly property var keys: row.shown
    readonly property int current: Math.min(selected, keys.length - 1)
    readonly property real inset: 6

    function placeOf(key: var): point {
        const share = hasHeights ? Math.min(key[1].share, 1) : 0.5;
        return Qt.point(inset + key[0].number * (width - 2 * inset), height - inset - share * (height - 2 * inset));
    }

    function timeAt(atX: real): real {
        return (atX - inset) / (width - 2 * inset);
    }

    function keyAt(atX: real, atY: real): int {
        const misses = keys.map(key => Math.hypot(placeOf(key).x - atX, hasHeights ? placeOf(key).y - atY : 0));
        const least = Math.min(...misses);
        return least < 9 ? misses.indexOf(least) : -1;
    }

    function nudge(time: real, share: real): void {
        row.dragKey(current, keys[current][0].number + time, keys[current][1].share + share);
        row.endDrag();
    }

    function removeKey(index: int): void {
        if (index >= 0 && keys.length > 1)
            row.removePart(index);
    }

    acceptedButtons: Qt.LeftButton | Qt.RightButton
    preventStealing: true
    activeFocusOnTab: true
    hoverEnabled: true
    Accessible.role: Accessible.Slider
    Accessible.name: row.label

    onPressed: mouse => {
        forceActiveFocus();
        const hit = keyAt(mouse.x, mouse.y);
        moving = mouse.button === Qt.LeftButton;
        if (moving)
            selected = hit >= 0 ? hit : row.addPart(timeAt(mouse.x));
        else
            removeKey(hit);
    }
    onPositionChanged: mouse => {
        if (pressed && moving)
            row.dragKey(current, timeAt(mouse.x), (height - inset - mouse.y) / (height - 2 * inset));
    }
    onReleased: row.endDrag()
    onCanceled: row.endDrag()

    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace
    Keys.onLeftPressed: nudge(-0.02, 0)
    Keys.onRightPressed: nudge(0.02, 0)
    Keys.onUpPressed: nudge(0, 0.025)
    Keys.onDownPressed: nudge(0, -0.025)
    Keys.onReturnPressed: selected = (current + 1) % keys.length
    Keys.onPressed: event => {
        if (event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace)
            removeKey(current);
    }

    Repeater {
        model: track.keys.length

        Rectangle {
            required property int index
            readonly property var key: track.keys[Math.min(index, track.keys.length - 1)]

            x: track.placeOf(key).x - width / 2
            y: track.placeOf(key).y - height / 2
            z: 1
            width: 8
            height: track.hasHeights ? 8 : track.height
            radius: 4
            color: track.hasHeights ? Theme.accent : Qt.alpha(key[1].color, 1)
            border.color: index === track.current && (track.activeFocus || !track.hasHeights) ? Theme.text : Theme.sunken
            border.width: track.hasHeights ? 1 : 2
        }
    }

    Tip {
        text: qsTr("Click to add a key, drag to move it, and right-click to remove it.")
        visible: track.containsMouse && !track.activeFocus
    }
}
