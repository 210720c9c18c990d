import QtQuick
import QtQuick.Shapes
import Covey.Controls
import Covey.Editor

// An arrow between two boxes, which bends to keep clear of other boxes and of the one back.
Item {
    id: arrow

    required property StateGraph graph
    required property int index
    required property var transition
    required property point from
    required property point to
    required property size box
    // Otherwise a dot stands for the words, until the pointer is on it.
    required property bool showsWords
    required property bool isLit
    readonly property bool isWorded: showsWords || label.containsMouse
    readonly property rect wordsArea: Qt.rect(plate.x, plate.y, plate.width, plate.height)
    readonly property bool isLoop: transition.from === transition.to
    readonly property real length: Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1)
    readonly property real bend: transition.bend
    // A loop's top has to be where `graphLoopHeight` in core/edit/graph_layout.h expects it.
    readonly property point control: isLoop ? Qt.point(from.x, from.y - 70 - bend)
        : Qt.point((from.x + to.x) / 2 + (to.y - from.y) / length * bend, (from.y + to.y) / 2 - (to.x - from.x) / length * bend)
    readonly property point tail: edgeOf(from, -20)
    readonly property point head: edgeOf(to, 20)
    readonly property point middle: Qt.point((tail.x + head.x) / 4 + control.x / 2, (tail.y + head.y) / 4 + control.y / 2)

    // Where the line from a box's middle toward the bend leaves it.
    function edgeOf(center: point, shiftIfLoop: real): point {
        const dx = control.x - center.x;
        const dy = control.y - center.y;
        const share = Math.min((box.width / 2 + 3) / Math.abs(dx), (box.height / 2 + 3) / Math.abs(dy), 1);
        return Qt.point(center.x + dx * share + (isLoop ? shiftIfLoop : 0), center.y + dy * share);
    }

    z: label.containsMouse ? 2 : showsWords ? 1 : 0

    Shape {
        ShapePath {
            startX: arrow.tail.x
            startY: arrow.tail.y
            strokeColor: label.containsMouse || arrow.isLit ? Theme.accent : Theme.faintText
            strokeWidth: 1.5
            fillColor: "transparent"

            PathQuad {
                x: arrow.head.x
                y: arrow.head.y
                controlX: arrow.control.x
                controlY: arrow.control.y
            }
        }
    }
    Icon {
        x: arrow.head.x - 11
        y: arrow.head.y - 9
        name: "chevron"
        size: 18
        transform: Rotation {
            origin.x: 11
            origin.y: 9
            angle: Math.atan2(arrow.head.y - arrow.control.y, arrow.head.x - arrow.control.x) * 180 / Math.PI
        }
    }
    // On the outside of the bend, so that the words leave the arrow whole. A straight arrow has them on its right,
    // because a second one between the same boxes bends to the left.
    Rectangle {
        id: plate
        readonly property bool isAbove: arrow.bend === 0 ? arrow.to.x <= arrow.from.x : arrow.control.y <= (arrow.from.y + arrow.to.y) / 2
        objectName: "words " + arrow.index
        x: Math.max(0, arrow.middle.x - width / 2)
        y: Math.max(0, isAbove ? arrow.middle.y - height - 6 : arrow.middle.y + 6)
        width: words.width
        height: words.height
        visible: arrow.isWorded
        radius: Theme.radius
        color: Theme.sunken

        Label {
            id: words
            width: Math.min(implicitWidth + 1, label.containsMouse ? 600 : 240)
            leftPadding: Theme.space
            rightPadding: Theme.space
            text: arrow.transition.label
            font: Theme.small
            color: label.containsMouse ? Theme.accent : Theme.mutedText
        }
    }
    MouseArea {
        id: label
        objectName: "transition " + arrow.index
        x: arrow.middle.x - width / 2
        y: arrow.middle.y - height / 2
        width: 4 * Theme.space
        height: width
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        hoverEnabled: true
        Accessible.role: Accessible.Button
        Accessible.name: words.text
        onClicked: mouse => mouse.button === Qt.LeftButton ? arrow.graph.show("transitions." + arrow.transition.step)
                                                           : removal.offer([{ key: "remove", label: qsTr("Remove transition") }])

        Rectangle {
            anchors.centerIn: parent
            width: 7
            height: width
            radius: width / 2
            color: label.containsMouse ? Theme.accent : Theme.mutedText
        }
        OptionMenu {
            id: removal
            width: 170
            onChosen: Qt.callLater(arrow.graph.remove, "transitions." + arrow.transition.step) // qmllint disable
        }
    }
}
