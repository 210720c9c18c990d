pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Audio
import Covey.Controls
import Covey.Editor

// The transport and the ruler, over one of six panels.
Rectangle {
    id: dock

    required property Commands commands
    readonly property Editor editor: commands.editor
    readonly property real labelWidth: 36 * Theme.space
    // The least with which the panel that is open is of use.
    readonly property real wantedHeight: [tracks.wantedHeight > 0 ? 72 + tracks.wantedHeight : 64, 300, 250, 200, 140, 240][panels.currentIndex] + (plotLane.visible ? plotLane.implicitHeight : 0)

    objectName: "dock"
    color: Theme.panel

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        RowLayout {
            Layout.margins: Theme.space
            spacing: 2

            Repeater {
                model: [qsTr("Timeline"), qsTr("States"), qsTr("Why not?"), qsTr("Events"), qsTr("Problems"), qsTr("Profiler")]

                Button {
                    required property int index
                    required property string modelData
                    readonly property int count: index === 4 ? dock.editor.warnings.length : 0

                    objectName: "tab " + modelData
                    implicitWidth: implicitContentWidth + 4 * Theme.space
                    implicitHeight: Theme.controlHeight
                    flat: panels.currentIndex !== index
                    iconName: count > 0 ? "warning" : ""
                    text: count > 0 ? qsTr("%1 %2").arg(modelData).arg(count) : modelData
                    Accessible.role: Accessible.PageTab
                    onClicked: panels.currentIndex = index
                }
            }
            Item {
                Layout.fillWidth: true
            }
            Row {
                spacing: 2

                Clock {
                    editor: dock.editor
                }
                VolumeButton {
                    implicitHeight: Theme.controlHeight
                    visible: dock.editor.playback.audible
                    audio: dock.editor.playback.audio
                }
            }
            Button {
                objectName: "run in player"
                Layout.leftMargin: Theme.space
                implicitHeight: Theme.controlHeight
                showsText: dock.width > 850
                action: dock.commands.runInPlayer
            }
        }

        RowLayout {
            spacing: 0

            Row {
                Layout.preferredWidth: dock.labelWidth
                leftPadding: Theme.space

                IconButton {
                    objectName: "stop"
                    action: dock.commands.stop
                }
                IconButton {
                    objectName: "step back"
                    action: dock.commands.stepBack
                }
                IconButton {
                    objectName: "play"
                    flat: false
                    active: dock.editor.playback.playing
                    action: dock.commands.play
                }
                IconButton {
                    objectName: "step"
                    action: dock.commands.step
                }
                IconButton {
                    objectName: "loop"
                    action: dock.commands.loop
                }
            }
            Ruler {
                id: timeRuler
                Layout.fillWidth: true
                editor: dock.editor
            }
        }

        PlotLane {
            id: plotLane
            Layout.fillWidth: true
            Layout.topMargin: Theme.space
            editor: dock.editor
            ruler: timeRuler
        }

        StackLayout {
            id: panels
            Layout.topMargin: Theme.space

            TrackList {
                id: tracks
                editor: dock.editor
                ruler: timeRuler
            }
            StatesPanel {
                editor: dock.editor
            }
            WhyNotPanel {
                editor: dock.editor
            }
            EventsPanel {
                editor: dock.editor
            }
            ProblemList {
                editor: dock.editor
            }
            ProfilerPanel {
                editor: dock.editor
            }
        }
    }
}
