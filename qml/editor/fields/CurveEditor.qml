import QtQuick
import QtQuick.Shapes
import Covey.Controls
import Covey.Editor

Well {
    id: editor

    required property InspectorRow row

    implicitHeight: 14 * Theme.space
    focused: track.activeFocus
    hovered: track.containsMouse

    Rectangle {
        x: track.inset
        anchors.verticalCenter: parent.verticalCenter
        width: parent.width - 2 * x
        height: 1
        color: Theme.raised
    }

    Shape {
        anchors.fill: parent
        layer.enabled: true
        layer.samples: 4

        ShapePath {
            strokeColor: Theme.accent
            strokeWidth: 1.5
            fillColor: "transparent"
            joinStyle: ShapePath.RoundJoin

            PathPolyline {
                path: {
                    const places = track.keys.map(key => track.placeOf(key));
                    const line = [Qt.point(track.inset, places[0].y), ...places, Qt.point(editor.width - track.inset, places[places.length - 1].y)];
                    // A piece of no length would be drawn as a wedge.
                    return line.filter((place, at) => at === 0 || Math.hypot(place.x - line[at - 1].x, place.y - line[at - 1].y) > 0.1);
                }
            }
        }
    }

    Label {
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: Theme.space
        visible: track.activeFocus
        text: qsTr("× %1").arg(track.keys[Math.min(track.current, track.keys.length - 1)][1].text)
        font: Theme.small
        color: Theme.mutedText
    }

    KeyTrack {
        id: track
        anchors.fill: parent
        row: editor.row
        hasHeights: true
    }
}
