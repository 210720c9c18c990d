pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The keys of the selection, under the ruler. A click goes to one, a drag moves it, and a right click sets its easing.
ScrollList {
    id: list

    required property Editor editor
    required property Ruler ruler
    readonly property Timeline timeline: editor.timeline

    model: timeline.tracks.length

    delegate: Item {
        id: lane

        required property int index
        readonly property var track: list.timeline.tracks[index] ?? { label: "", path: "", times: [] }

        width: list.width
        height: Theme.controlHeight - 2

        ListRow {
            width: list.ruler.x
            height: parent.height
            Accessible.name: lane.track.label
            onClicked: list.editor.selection.select(lane.track.path)

            contentItem: Label {
                text: lane.track.label
                color: Theme.mutedText
            }
        }
        Item {
            x: list.ruler.x
            width: list.ruler.width
            height: parent.height
            clip: true

            Rectangle {
                anchors.centerIn: parent
                width: parent.width - 2 * list.ruler.inset
                height: 1
                color: Theme.raised
            }
            Rectangle {
                x: list.ruler.placeOf(list.editor.playback.time) - 0.5
                width: 1
                height: parent.height
                color: Theme.volumeGuide
            }
            Repeater {
                model: lane.track.times.length

                MouseArea {
                    id: key

                    required property int index
                    readonly property real time: lane.track.times[index] ?? 0
                    property bool moved

                    function offerChanges(): void {
                        changes.track = lane.index;
                        changes.key = index;
                        changes.currentKey = list.timeline.easingOf(lane.index, index);
                        changes.x = mapToItem(list, 0, 0).x;
                        changes.offer([...list.timeline.easings, { key: "remove", label: qsTr("Remove key") }]);
                    }

                    objectName: "key " + lane.index + " " + index
                    x: list.ruler.placeOf(time) - width / 2
                    width: 4 * Theme.space
                    height: lane.height
                    acceptedButtons: Qt.LeftButton | Qt.RightButton
                    preventStealing: true
                    hoverEnabled: true
                    activeFocusOnTab: true
                    Accessible.role: Accessible.Button
                    Accessible.name: qsTr("Key of %1").arg(lane.track.label)

                    onPressed: {
                        moved = false;
                        forceActiveFocus();
                    }
                    onPositionChanged: mouse => {
                        moved = pressedButtons & Qt.LeftButton && (moved || Math.abs(mouse.x - width / 2) > width / 2);
                        if (moved)
                            list.timeline.dragKey(lane.index, index, list.ruler.timeAt(x + mouse.x));
                    }
                    onReleased: mouse => {
                        list.timeline.endDrag();
                        if (mouse.button === Qt.RightButton)
                            offerChanges();
                        else if (!moved)
                            list.editor.playback.seek(time);
                    }
                    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace
                    Keys.onReturnPressed: offerChanges()
                    Keys.onPressed: event => {
                        if (event.key === Qt.Key_Delete || event.key === Qt.Key_Backspace)
                            list.timeline.removeKey(lane.index, index);
                    }

                    Rectangle {
                        anchors.centerIn: parent
                        width: 9
                        height: 9
                        rotation: 45
                        antialiasing: true
                        color: key.containsMouse || key.activeFocus ? Theme.text : Theme.accent
                    }
                }
            }
        }
    }

    OptionMenu {
        id: changes

        property int track
        property int key

        parent: list
        y: -height
        width: 170
        onChosen: choice => choice === "remove" ? list.timeline.removeKey(track, key) : list.timeline.setEasing(track, key, choice)
    }

    EmptyNote {
        parent: list
        visible: list.count === 0
        text: qsTr("To animate a field, click the diamond beside it. K keys the selection's position.")
    }
}
