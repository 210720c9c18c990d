pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// A check, a layer or a loop's seam, as a bar over its time. A click leads to its members, and its ends are dragged.
ListRow {
    id: row

    required property int index
    required property Editor editor
    required property Ruler ruler
    readonly property ShotLanes lanes: editor.lanes
    readonly property var lane: lanes.lanes[index] ?? { kind: "seam", label: "", text: "", from: 0, to: 0 }
    readonly property color tint: lane.verdict === "failed" ? Theme.error : lane.verdict === "passed" ? Theme.success
        : lane.kind === "layer" ? Theme.accent : Theme.faintText

    function offerChanges(atX: real): void {
        changes.x = atX;
        if (lane.kind !== "seam")
            changes.offer(lanes.changesOf(index));
    }

    objectName: "lane " + index
    opacity: lane.muted ? 0.45 : 1
    Accessible.name: lane.label + ": " + lane.text
    onClicked: {
        forceActiveFocus();
        lanes.choose(index);
    }
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace
    Keys.onPressed: event => {
        if (lane.kind !== "seam" && (event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace))
            lanes.change(index, "remove");
    }
    Keys.onMenuPressed: offerChanges(0)

    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.RightButton
        onClicked: mouse => row.offerChanges(mouse.x)
    }
    Icon {
        id: icon
        x: 3 * Theme.space
        anchors.verticalCenter: parent.verticalCenter
        size: 14
        name: row.lane.kind === "layer" ? "layer" : row.lane.kind === "seam" ? "loop" : row.lane.verdict === "failed" ? "warning" : "check"
    }
    Label {
        x: icon.x + icon.width + Theme.space
        width: row.ruler.x - x
        height: parent.height
        text: row.lane.label
        color: Theme.mutedText
    }
    Item {
        id: times
        x: row.ruler.x
        width: row.ruler.width
        height: parent.height
        clip: true

        Rectangle {
            id: bar

            readonly property real seconds: Math.max(row.lane.to - row.lane.from, 1e-6)
            readonly property color fill: Qt.alpha(row.tint, 0.3)

            x: row.ruler.placeOf(row.lane.from) - 1
            y: 2
            width: row.ruler.placeOf(row.lane.to) - x + 1
            height: parent.height - 4
            radius: 3
            border.color: Qt.alpha(row.tint, 0.7)

            gradient: Gradient {
                orientation: Gradient.Horizontal

                GradientStop { position: 0; color: row.lane.easeIn > 0 ? "transparent" : bar.fill }
                GradientStop { position: (row.lane.easeIn ?? 0) / bar.seconds; color: bar.fill }
                GradientStop { position: 1 - (row.lane.easeOut ?? 0) / bar.seconds; color: bar.fill }
                GradientStop { position: 1; color: row.lane.easeOut > 0 ? "transparent" : bar.fill }
            }
        }
        Rectangle {
            x: row.ruler.placeOf(row.lane.failedAt ?? 0) - 1.5
            width: 3
            height: parent.height
            visible: row.lane.verdict === "failed"
            color: Theme.error
        }
        Label {
            id: words

            // Inside the bar if it fits there, and otherwise beside it.
            readonly property real gap: 2 * Theme.space
            readonly property real inside: Math.max(bar.x, 0) + gap

            x: implicitWidth + inside + gap < bar.x + bar.width ? inside : bar.x + bar.width + gap + implicitWidth < times.width ? bar.x + bar.width + gap
                : Math.max(bar.x - gap - implicitWidth, row.ruler.inset + gap)
            width: Math.min(implicitWidth, times.width - x - row.ruler.inset)
            height: parent.height
            text: row.lane.text
            font: Theme.small
        }
        Repeater {
            model: row.lane.kind === "seam" ? [] : ["from", "to"]

            MouseArea {
                required property string modelData

                objectName: "lane " + row.index + " " + modelData
                x: row.ruler.placeOf(row.lane[modelData]) - (modelData === "from" ? width - 3 : 3)
                width: 2.5 * Theme.space
                height: times.height
                preventStealing: true
                cursorShape: Qt.SizeHorCursor
                onPositionChanged: mouse => row.lanes.dragEnd(row.index, modelData, row.editor.timeline.snapped(row.ruler.timeAt(x + mouse.x)))
                onReleased: row.lanes.endDrag()
                onCanceled: row.lanes.endDrag()
            }
        }
    }
    Tip {
        y: -height
        text: row.lane.label + ": " + row.lane.text
        visible: row.hovered && words.truncated
    }
    OptionMenu {
        id: changes
        y: -height
        width: 210
        onChosen: key => row.lanes.change(row.index, key)
    }
}
