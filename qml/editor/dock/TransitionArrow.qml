import QtQuick
import QtQuick.Shapes
import Covey.Controls
import Covey.Editor

// An arrow between two boxes, which bends to its left so that the one back keeps clear of it.
Item {
    id: arrow

    required property StateGraph graph
    required property int index
    required property var transition
    required property point from
    required property point to
    required property size box
    readonly property bool isLoop: transition.from === transition.to
    readonly property real length: Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1)
    readonly property real bend: (length > 400 ? 72 : 30) + 42 * transition.lane
    readonly property point control: isLoop ? Qt.point(from.x, from.y - 40 - bend)
        : Qt.point((from.x + to.x) / 2 + (to.y - from.y) / length * bend, (from.y + to.y) / 2 - (to.x - from.x) / length * bend)
    readonly property point tail: edgeOf(from, -20)
    readonly property point head: edgeOf(to, 20)

    // Where the line from a box's middle toward the bend leaves it.
    function edgeOf(middle: point, shiftIfLoop: real): point {
        const dx = control.x - middle.x;
        const dy = control.y - middle.y;
        const share = Math.min((box.width / 2 + 3) / Math.abs(dx), (box.height / 2 + 3) / Math.abs(dy), 1);
        return Qt.point(middle.x + dx * share + (isLoop ? shiftIfLoop : 0), middle.y + dy * share);
    }

    Shape {
        ShapePath {
            startX: arrow.tail.x
            startY: arrow.tail.y
            strokeColor: label.containsMouse ? Theme.accent : Theme.faintText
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
    MouseArea {
        id: label
        objectName: "transition " + arrow.index
        x: (arrow.tail.x + arrow.head.x) / 4 + arrow.control.x / 2 - width / 2
        y: (arrow.tail.y + arrow.head.y) / 4 + arrow.control.y / 2 - height / 2
        width: Math.min(words.implicitWidth + 1, 140)
        height: 4 * Theme.space
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        hoverEnabled: true
        Accessible.role: Accessible.Button
        Accessible.name: words.text
        onClicked: mouse => mouse.button === Qt.LeftButton ? arrow.graph.show("transitions." + arrow.index)
                                                           : removal.offer([{ key: "remove", label: qsTr("Remove transition") }])

        Rectangle {
            anchors.fill: parent
            radius: Theme.radius
            color: Theme.sunken
        }
        Label {
            id: words
            anchors.fill: parent
            leftPadding: Theme.space
            rightPadding: Theme.space
            text: arrow.transition.label
            font: Theme.small
            color: label.containsMouse ? Theme.accent : Theme.mutedText
        }
        Tip {
            text: words.text
            visible: label.containsMouse && words.truncated
        }
        OptionMenu {
            id: removal
            width: 170
            onChosen: Qt.callLater(arrow.graph.remove, "transitions." + arrow.index) // qmllint disable
        }
    }
}
