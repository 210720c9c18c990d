pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Shapes
import Covey.Controls
import Covey.Editor

// A track's keys as curves. A drag moves a key, with Shift only up and down, and a double click adds one.
Item {
    id: lane

    required property Editor editor
    required property Ruler ruler
    readonly property TrackCurves curves: editor.curves

    signal changesWanted(int key, real atX)

    function colorOf(part: int): color {
        return curves.parts === 1 ? Theme.accent : [Theme.axisX, Theme.axisY, Theme.axisZ][part];
    }

    objectName: "curves"

    Repeater {
        model: [lane.curves.most, lane.curves.least]

        Label {
            required property int index
            required property real modelData

            x: lane.ruler.x - width
            y: index === 0 ? Theme.space : lane.height - height
            text: String(Number(modelData.toPrecision(3)))
            font: Theme.small
            color: Theme.faintText
        }
    }
    Rectangle {
        x: lane.ruler.x + Theme.space
        width: lane.ruler.width - 2 * Theme.space
        height: parent.height
        radius: Theme.radius
        color: Theme.sunken
    }
    MouseArea {
        id: area
        x: lane.ruler.x
        width: lane.ruler.width
        height: parent.height
        clip: true
        layer.enabled: lane.visible
        layer.samples: 4
        onDoubleClicked: mouse => lane.curves.addKey(lane.ruler.timeAt(mouse.x))

        Rectangle {
            x: lane.ruler.placeOf(lane.editor.playback.time) - 0.5
            width: 1
            height: parent.height
            color: Theme.volumeGuide
        }
        Repeater {
            model: lane.curves.parts

            Shape {
                id: curve

                required property int index

                x: lane.ruler.inset
                width: lane.ruler.width - 2 * lane.ruler.inset
                height: area.height

                ShapePath {
                    strokeColor: lane.colorOf(curve.index)
                    strokeWidth: 1.5
                    fillColor: "transparent"

                    PathPolyline {
                        path: lane.curves.points.length > 0 ? lane.curves.curve(curve.index, lane.ruler.start, lane.ruler.span, Qt.size(curve.width, curve.height)) : []
                    }
                }
            }
        }
        Repeater {
            model: lane.curves.points.length

            MouseArea {
                id: handle

                required property int index
                readonly property var point: lane.curves.points[index] ?? { key: 0, part: 0, time: 0, height: 0, value: 0 }
                property bool moved

                function nudge(share: real): void {
                    lane.curves.drag(point.key, point.part, point.time, point.height + share);
                    lane.curves.endDrag();
                }

                objectName: "curve point " + point.key + " " + point.part
                x: lane.ruler.placeOf(point.time) - width / 2
                y: (1 - point.height) * area.height - height / 2
                width: 3 * Theme.space
                height: width
                acceptedButtons: Qt.LeftButton | Qt.RightButton
                preventStealing: true
                hoverEnabled: true
                activeFocusOnTab: true
                Accessible.role: Accessible.Button
                Accessible.name: qsTr("Key at %1 s").arg(point.time)

                onPressed: {
                    moved = false;
                    forceActiveFocus();
                }
                onPositionChanged: mouse => {
                    moved = pressedButtons & Qt.LeftButton && (moved || Math.hypot(mouse.x - width / 2, mouse.y - height / 2) > width / 2);
                    if (moved)
                        lane.curves.drag(point.key, point.part, mouse.modifiers & Qt.ShiftModifier ? point.time : lane.ruler.timeAt(x + mouse.x), 1 - (y + mouse.y) / area.height);
                }
                onReleased: mouse => {
                    lane.curves.endDrag();
                    if (mouse.button === Qt.RightButton)
                        lane.changesWanted(point.key, area.x + x);
                    else if (!moved)
                        lane.editor.playback.seek(point.time);
                }
                Keys.onUpPressed: nudge(0.02)
                Keys.onDownPressed: nudge(-0.02)
                Keys.onReturnPressed: lane.changesWanted(point.key, area.x + x)
                Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace
                Keys.onPressed: event => {
                    if (event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace)
                        lane.editor.timeline.removeKey(lane.curves.track, point.key);
                }

                Rectangle {
                    anchors.centerIn: parent
                    width: 8
                    height: 8
                    radius: 4
                    color: handle.containsMouse || handle.activeFocus ? Theme.text : lane.colorOf(handle.point.part)
                }
                Label {
                    x: handle.x > area.width - 60 ? -width : handle.width
                    y: handle.y < height ? handle.height : -height
                    visible: handle.containsMouse || handle.pressed
                    text: String(Number(handle.point.value.toPrecision(4)))
                    font: Theme.small
                }
            }
        }
    }
}
