pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// Ways to begin, while the scene is empty.
Card {
    id: card

    required property Commands commands
    readonly property FileActions files: commands.editor.files

    width: content.width + 12 * Theme.space
    height: content.height + 10 * Theme.space
    color: Theme.glass

    Column {
        id: content
        anchors.centerIn: parent
        spacing: 3 * Theme.space

        Label {
            text: qsTr("Start with a flock, or a sample")
            font: Theme.title
        }
        Flow {
            width: 440
            spacing: 2 * Theme.space

            Button {
                text: qsTr("Place a flock")
                primary: true
                onClicked: card.commands.flockTool.trigger()
            }
            Repeater {
                model: card.files.samples

                Button {
                    required property var modelData

                    objectName: "sample " + text
                    text: modelData.label
                    onClicked: card.files.open(modelData.key)
                }
            }
            Button {
                action: card.commands.open
            }
        }
    }
}
