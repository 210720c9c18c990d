pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// Why the selected agent does what it does: labels on its arrows, and a card with a bar for each. Also the
// states over members' heads, and what their colors stand for.
Item {
    id: overlay

    required property DebugOverlay debugOverlay
    readonly property var pushes: debugOverlay.pushes
    readonly property var labels: debugOverlay.labels

    clip: true

    Repeater {
        model: overlay.pushes.length

        Label {
            required property int index
            readonly property var push: overlay.pushes[Math.min(index, overlay.pushes.length - 1)] ?? { x: 0, y: 0, label: "", lineStyle: 0, isSeen: false }

            x: push.x - width / 2
            y: push.y - height / 2
            visible: push.isSeen
            text: push.label
            font: Theme.strong
            color: Theme.lineColors[push.lineStyle]
            style: Text.Outline
            styleColor: Theme.sunken
        }
    }

    Repeater {
        model: overlay.labels.length

        Label {
            required property int index
            readonly property var shown: overlay.labels[index] ?? { x: 0, y: 0, text: "" }

            objectName: "state label " + index
            x: shown.x - width / 2
            y: shown.y - height - Theme.space
            text: shown.text
            font: Theme.strong
            style: Text.Outline
            styleColor: Theme.sunken
        }
    }

    Card {
        objectName: "color legend"
        x: 3 * Theme.space
        y: 14 * Theme.space
        width: entries.width + 5 * Theme.space
        height: entries.height + 4 * Theme.space
        visible: overlay.debugOverlay.coloring !== ""
        color: Theme.glass

        Column {
            id: entries
            anchors.centerIn: parent
            spacing: 2

            Label {
                text: Array.from(overlay.debugOverlay.colorings).find(one => one.key === overlay.debugOverlay.coloring)?.label ?? ""
                font: Theme.strong
            }
            Repeater {
                model: overlay.debugOverlay.legend

                Label {
                    id: entry

                    required property var modelData

                    leftPadding: 4 * Theme.space
                    text: modelData.label
                    font: Theme.small

                    Rectangle {
                        anchors.verticalCenter: parent.verticalCenter
                        width: 10
                        height: width
                        radius: 2
                        color: entry.modelData.color
                    }
                }
            }
        }
    }

    Card {
        objectName: "debug panel"
        anchors.left: parent.left
        anchors.bottom: parent.bottom
        anchors.margins: 3 * Theme.space
        width: 60 * Theme.space
        height: lines.height + 4 * Theme.space
        visible: overlay.debugOverlay.title !== ""
        color: Theme.glass

        Column {
            id: lines
            anchors.centerIn: parent
            width: parent.width - 5 * Theme.space
            spacing: 3

            Label {
                width: parent.width
                text: overlay.debugOverlay.title
                font: Theme.strong
            }
            Label {
                width: parent.width
                text: overlay.debugOverlay.facts
                font: Theme.small
                color: Theme.mutedText
                wrapMode: Text.Wrap
            }
            Repeater {
                model: overlay.pushes.length

                Item {
                    id: bar

                    required property int index
                    readonly property var push: overlay.pushes[Math.min(index, overlay.pushes.length - 1)] ?? { share: 0, label: "", amount: "", lineStyle: 0 }

                    width: lines.width
                    height: 4 * Theme.space

                    Rectangle {
                        width: Math.max(2, bar.push.share * parent.width)
                        height: parent.height
                        radius: 2
                        color: Theme.lineColors[bar.push.lineStyle]
                        opacity: 0.35
                    }
                    Label {
                        anchors.fill: parent
                        leftPadding: 1.5 * Theme.space
                        text: bar.push.label
                        font: Theme.small
                    }
                    Label {
                        anchors.right: parent.right
                        height: parent.height
                        rightPadding: Theme.space
                        text: bar.push.amount
                        font: Theme.small
                    }
                }
            }
        }
    }
}
