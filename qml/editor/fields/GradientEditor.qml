pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Column {
    id: editor

    required property InspectorRow row

    // The key at this position, or the nearest that there is.
    function key(index: int): var {
        return track.keys[Math.max(0, Math.min(index, track.keys.length - 1))];
    }

    spacing: Theme.space

    Well {
        width: parent.width
        focused: track.activeFocus

        Item {
            id: strip
            anchors.fill: parent
            anchors.margins: 3
            anchors.leftMargin: track.inset
            anchors.rightMargin: track.inset

            Checks {
                anchors.fill: parent
            }

            // The stretch before each key, and the one after the last.
            Repeater {
                model: track.keys.length + 1

                Rectangle {
                    id: stretch

                    required property int index

                    x: index === 0 ? 0 : Math.round(editor.key(index - 1)[0].number * strip.width)
                    width: (index >= track.keys.length ? strip.width : Math.round(editor.key(index)[0].number * strip.width)) - x
                    height: strip.height
                    gradient: Gradient {
                        orientation: Gradient.Horizontal
                        GradientStop { position: 0; color: editor.key(stretch.index - 1)[1].color }
                        GradientStop { position: 1; color: editor.key(stretch.index)[1].color }
                    }
                }
            }
        }

        KeyTrack {
            id: track
            anchors.fill: parent
            row: editor.row
        }
    }

    ColorEditor {
        width: parent.width
        row: editor.row
        part: track.current + ".1"
        shown: editor.key(track.current)[1]
        hasAlpha: true
    }
}
