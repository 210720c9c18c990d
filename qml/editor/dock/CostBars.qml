pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls

// One of the profiler's lists.
ScrollList {
    id: bars

    required property var rows

    signal chosen(string entity)

    Layout.fillWidth: true
    Layout.fillHeight: true
    // By count, so that a row outlasts each new reading.
    model: rows.length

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
                text: qsTr("%1 ms").arg(bar.cost.milliseconds.toLocaleString(Qt.locale(), "f", bar.cost.milliseconds < 1 ? 3 : 1))
                color: Theme.mutedText
            }
        }
    }
}
