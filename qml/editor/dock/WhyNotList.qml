pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

// One column of WhyNot's lines. A click on a line shows its field in the inspector.
Item {
    id: column

    required property Editor editor
    required property string title
    required property var lines
    readonly property DebugOverlay overlay: editor.viewport.debugOverlay

    Layout.fillWidth: true
    Layout.fillHeight: true

    Label {
        id: heading
        width: parent.width
        height: Theme.controlHeight - 2
        leftPadding: 3 * Theme.space
        text: column.title
        font: Theme.strong
    }
    ScrollList {
        id: list
        anchors.fill: parent
        anchors.topMargin: heading.height
        // The lines change in every tick, and their rows must outlast that.
        model: column.lines.length

        delegate: ListRow {
            id: row

            required property int index
            readonly property var line: column.lines[index] ?? { label: "", detail: "", path: "" }
            readonly property bool isNested: !line.isHeading && (column.lines[0]?.isHeading ?? false)

            objectName: "why " + line.path
            width: list.width
            leftPadding: (isNested ? 6 : 3) * Theme.space
            Accessible.name: line.label + " " + line.detail
            onClicked: column.editor.selection.select(column.editor.selection.entity + "." + line.path)

            contentItem: RowLayout {
                spacing: Theme.space

                Icon {
                    visible: row.line.holds !== undefined
                    name: row.line.holds ? "check" : "remove"
                    size: 12
                    opacity: row.line.holds ? 1 : 0.4
                }
                Label {
                    Layout.fillWidth: true
                    Layout.maximumWidth: Math.min(implicitWidth + 1, 0.5 * row.width)
                    text: row.line.label
                    font: row.line.isHeading ? Theme.strong : Theme.body
                    color: row.line.holds ? Theme.axisY : Theme.text
                }
                Label {
                    Layout.fillWidth: true
                    Layout.preferredWidth: Math.min(implicitWidth + 1, 0.4 * row.width)
                    horizontalAlignment: Text.AlignRight
                    wrapMode: Text.Wrap
                    text: row.line.detail
                    color: row.line.holds ? Theme.axisY : Theme.mutedText
                }
                IconButton {
                    objectName: "color by " + row.line.name
                    implicitHeight: Theme.controlHeight - 4
                    visible: row.line.name !== undefined
                    active: column.overlay.coloring === row.line.name
                    iconName: "brush"
                    iconSize: 14
                    text: qsTr("Color the members by %1").arg(row.line.label)
                    tip: text
                    onClicked: column.overlay.coloring = active ? "" : row.line.name
                }
                IconButton {
                    objectName: "plot " + row.line.name
                    implicitHeight: Theme.controlHeight - 4
                    visible: row.line.name !== undefined
                    active: column.overlay.plotted === row.line.name
                    iconName: "plot"
                    iconSize: 14
                    text: qsTr("Plot %1 under the timeline").arg(row.line.label)
                    tip: text
                    onClicked: column.overlay.plotted = active ? "" : row.line.name
                }
            }

            Rectangle {
                x: row.leftPadding
                anchors.bottom: parent.bottom
                width: row.availableWidth * (row.line.share ?? 0)
                height: 2
                color: Theme.volumeGuide
            }
        }
    }
}
