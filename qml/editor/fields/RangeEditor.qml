pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// Two numbers over a slider, whose ends are dragged one by one and whose middle moves both.
Column {
    id: editor

    required property InspectorRow row

    Row {
        spacing: Theme.space

        Repeater {
            model: [qsTr("%1, least"), qsTr("%1, most")]

            NumberEditor {
                required property int index
                required property string modelData

                width: (editor.width - Theme.space) / 2
                row: editor.row
                part: String(index)
                shown: editor.row.shown[index]
                share: 0
                name: modelData.arg(editor.row.label)
            }
        }
    }

    MouseArea {
        id: track

        readonly property real inset: 8
        readonly property real least: placeOf(0)
        readonly property real most: placeOf(1)
        property string part
        // From the pointer to what it holds.
        property real grip

        function placeOf(end: int): real {
            return inset + Math.max(0, Math.min(editor.row.shown[end].share, 1)) * (width - 2 * inset);
        }

        function slide(atX: real): void {
            editor.row.slide(part, (atX + grip - inset) / (width - 2 * inset));
        }

        objectName: "slider " + editor.row.path
        width: editor.width
        height: 3.5 * Theme.space
        preventStealing: true
        hoverEnabled: true

        onPressed: mouse => {
            forceActiveFocus();
            part = mouse.x <= least ? "0" : mouse.x >= most ? "1" : "";
            const held = part === "" ? (least + most) / 2 : placeOf(Number(part));
            grip = part === "" || Math.abs(held - mouse.x) <= inset ? held - mouse.x : 0;
            if (grip === 0 && part !== "")
                slide(mouse.x);
        }
        onPositionChanged: mouse => {
            if (pressed)
                slide(mouse.x);
        }
        onReleased: editor.row.endDrag()
        onCanceled: editor.row.endDrag()

        Rectangle {
            anchors.centerIn: parent
            width: parent.width - Theme.space
            height: 2
            radius: 1
            color: Theme.line
        }
        Rectangle {
            x: track.least - 6
            anchors.verticalCenter: parent.verticalCenter
            width: track.most - track.least + 12
            height: 4
            color: Qt.alpha(Theme.accent, track.containsMouse ? 0.8 : 0.45)
        }
        Repeater {
            model: 2

            Rectangle {
                required property int index

                x: index === 0 ? track.least - width - 1 : track.most + 1
                anchors.verticalCenter: parent.verticalCenter
                width: 5
                height: 10
                radius: 2
                color: track.containsMouse ? Theme.text : Theme.mutedText
            }
        }
    }
}
