pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor
import Covey.Stage

// Ticks are timed only while this shows. A click on an entity selects it.
Item {
    id: panel

    required property Editor editor
    readonly property Profiler profiler: editor.stage.profiler

    component Bars: ListView {
        id: bars

        required property var rows

        signal chosen(string entity)

        Layout.fillWidth: true
        Layout.fillHeight: true
        // By count, so that a row outlasts each new reading.
        model: rows.length
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}

        delegate: ListRow {
            id: bar

            required property int index
            readonly property var cost: bars.rows[index] ?? { label: "", milliseconds: 0, share: 0, entity: "" }

            objectName: "cost " + cost.label
            width: bars.width
            height: Theme.controlHeight - 4
            enabled: cost.entity !== ""
            Accessible.name: cost.label
            onClicked: bars.chosen(cost.entity)

            contentItem: RowLayout {
                spacing: 2 * Theme.space

                Label {
                    Layout.preferredWidth: 100
                    text: bar.cost.label
                }
                Item {
                    Layout.fillWidth: true
                    implicitHeight: 6

                    Rectangle {
                        width: Math.max(parent.width * bar.cost.share, 2)
                        height: parent.height
                        radius: 3
                        color: Theme.accent
                    }
                }
                Label {
                    Layout.preferredWidth: 64
                    horizontalAlignment: Text.AlignRight
                    text: qsTr("%1 ms").arg(bar.cost.milliseconds.toLocaleString(Qt.locale(), "f", 2))
                    color: Theme.mutedText
                }
            }
        }
    }

    Binding {
        target: panel.profiler
        property: "on"
        value: panel.visible
    }

    RowLayout {
        anchors.fill: parent
        spacing: 4 * Theme.space

        Bars {
            rows: panel.profiler.systems
        }
        Bars {
            rows: panel.profiler.entities
            onChosen: entity => panel.editor.selection.select(entity)
        }
    }

    EmptyNote {
        visible: panel.profiler.systems.length === 0
        text: qsTr("Play or step, to see which systems and entities a tick's time goes into.")
    }
}
