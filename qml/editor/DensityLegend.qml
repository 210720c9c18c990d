pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// What the colors of the heat map stand for.
Card {
    id: card

    required property DensityOverlay density

    objectName: "density legend"
    width: 49 * Theme.space
    height: lines.height + 5 * Theme.space
    visible: density.shown
    color: Theme.glass

    Column {
        id: lines
        anchors.centerIn: parent
        width: parent.width - 6 * Theme.space
        spacing: Theme.space

        Label {
            text: qsTr("Walkers per m²")
            font: Theme.strong
        }
        Rectangle {
            width: parent.width
            height: 2 * Theme.space
            radius: 2
            gradient: Gradient {
                orientation: Gradient.Horizontal

                GradientStop { position: 0; color: Theme.densityColors[0] }
                GradientStop { position: 0.2; color: Theme.densityColors[1] }
                GradientStop { position: 0.4; color: Theme.densityColors[2] }
                GradientStop { position: 0.6; color: Theme.densityColors[3] }
                GradientStop { position: 0.8; color: Theme.densityColors[4] }
                GradientStop { position: 1; color: Theme.densityColors[5] }
            }
        }
        Item {
            width: parent.width
            height: 3 * Theme.space

            Repeater {
                model: 6

                Label {
                    required property int index

                    x: Math.max(0, Math.min(index / 5 * lines.width - width / 2, lines.width - width))
                    text: index < 5 ? String(index) : qsTr("5+")
                    font: Theme.small
                    color: Theme.mutedText
                }
            }
        }
        Label {
            objectName: "highest density"
            topPadding: Theme.space
            text: card.density.highest > 0 ? qsTr("Highest now: %1").arg(card.density.highest.toLocaleString(Qt.locale(), "f", 1))
                                           : qsTr("There are no walkers.")
            font: Theme.small
            color: Theme.mutedText
        }
    }
}
