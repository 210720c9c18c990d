pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Playback

// Lists the scene's controls.
Card {
    id: card

    required property InputRouter inputRouter
    property alias note: noteLabel.text

    objectName: "legend"
    width: 196
    height: lines.height + 6 * Theme.space
    color: Theme.glass
    border.color: inputRouter.driving ? Theme.accentWash : Theme.line

    Column {
        id: lines

        anchors.centerIn: parent
        width: parent.width - 6 * Theme.space
        spacing: Theme.space

        Repeater {
            model: card.inputRouter.legend

            RowLayout {
                id: line

                required property var modelData

                width: lines.width
                spacing: Theme.space

                Label {
                    Layout.fillWidth: true
                    text: line.modelData.action
                    font: line.modelData.keys.length === 0 ? Theme.strong : Theme.body
                    color: line.modelData.keys.length === 0 ? Theme.text : Theme.mutedText
                }

                Repeater {
                    model: line.modelData.keys

                    Rectangle {
                        id: cap

                        required property string modelData

                        implicitWidth: Math.max(name.implicitWidth + 3 * Theme.space, implicitHeight)
                        implicitHeight: 5 * Theme.space
                        radius: Theme.radius - 1
                        color: Theme.raised
                        border.color: Theme.line

                        Label {
                            id: name

                            anchors.centerIn: parent
                            text: cap.modelData
                            font: Theme.small
                        }
                    }
                }
            }
        }

        Label {
            id: noteLabel

            width: parent.width
            topPadding: Theme.space
            font: Theme.small
            color: card.inputRouter.driving ? Theme.accent : Theme.faintText
            wrapMode: Text.Wrap
        }
    }
}
