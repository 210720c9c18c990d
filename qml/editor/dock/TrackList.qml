pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// The keys of the selection, under the ruler, and then the shot's lanes.
// A click goes to one, a drag moves it, and a right click sets its easing.
Flickable {
    id: list

    required property Editor editor
    required property Ruler ruler
    readonly property Timeline timeline: editor.timeline
    readonly property real laneHeight: Theme.controlHeight - 2
    readonly property real curveHeight: 36 * Theme.space
    readonly property int shotLanes: editor.lanes.lanes.length
    readonly property bool hasCurves: editor.curves.track >= 0
    readonly property real wantedHeight: shotLanes === 0 && !hasCurves ? 0
        : Math.min(shotLanes + timeline.tracks.length, 4) * laneHeight + (hasCurves ? curveHeight : 0)

    function offerChanges(track: int, key: int, atX: real): void {
        changes.track = track;
        changes.key = key;
        changes.currentKey = timeline.easingOf(track, key);
        changes.x = atX;
        changes.offer([...timeline.easings, { key: "remove", label: qsTr("Remove key") }]);
    }

    contentHeight: lanes.height
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    T.ScrollBar.vertical: ScrollBar {}

    Column {
        id: lanes

        Repeater {
            model: list.timeline.tracks.length

            Item {
                id: lane

                required property int index
                readonly property var track: list.timeline.tracks[index] ?? { label: "", path: "", times: [] }
                readonly property bool isOpen: list.editor.curves.track === index

                width: list.width
                height: list.laneHeight + (isOpen ? list.curveHeight : 0)

                Repeater {
                    model: lane.isOpen ? 1 : 0

                    CurveLane {
                        y: list.laneHeight
                        width: lane.width
                        height: list.curveHeight - Theme.space
                        editor: list.editor
                        ruler: list.ruler
                        onChangesWanted: (key, atX) => list.offerChanges(lane.index, key, atX)
                    }
                }
                IconButton {
                    objectName: "curve " + lane.index
                    x: list.ruler.x - width
                    implicitHeight: list.laneHeight
                    iconName: "plot"
                    iconSize: 14
                    text: qsTr("Curve")
                    tip: qsTr("Edit it as a curve")
                    active: lane.isOpen
                    onClicked: list.editor.curves.toggle(lane.track.path)
                }
                ListRow {
                    width: list.ruler.x - list.laneHeight
                    height: list.laneHeight
                    rightPadding: 0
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
                    height: list.laneHeight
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
                                list.offerChanges(lane.index, index, mapToItem(list, 0, 0).x);
                            }

                            objectName: "key " + lane.index + " " + index
                            x: list.ruler.placeOf(time) - width / 2
                            width: 4 * Theme.space
                            height: list.laneHeight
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
        }
        Repeater {
            model: list.shotLanes

            ShotLane {
                width: list.width
                editor: list.editor
                ruler: list.ruler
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
        visible: list.timeline.tracks.length + list.shotLanes === 0
        text: qsTr("To animate a field, click the diamond beside it. K keys the selection's position.")
    }
}
