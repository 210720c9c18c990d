pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// Ways to begin, until one is taken.
Card {
    id: card

    required property Commands commands
    readonly property Editor editor: commands.editor
    readonly property var recent: Array.from(editor.preferences.recentFiles).slice(0, 4)
    readonly property int rows: Math.ceil(editor.files.samples.length / 4)
    // What the tool bar, the title, the recent files and the labels leave.
    readonly property real roomForPicture: (parent.height - (recent.length > 0 ? 166 : 130)) / rows - 7 * Theme.space
    property bool dismissed

    objectName: "start screen"
    width: Math.min(680, parent.width - 6 * Theme.space)
    height: content.height + 8 * Theme.space
    visible: !dismissed && editor.document.empty && editor.viewport.tool <= Viewport.Scale
    color: Theme.glass

    Connections {
        target: card.editor.document

        function onSceneChanged(): void {
            card.dismissed = true;
        }
    }

    Column {
        id: content
        anchors.centerIn: parent
        width: parent.width - 8 * Theme.space
        spacing: 2 * Theme.space

        Item {
            width: parent.width
            height: buttons.height

            Label {
                height: parent.height
                text: qsTr("Make something move")
                font: Theme.title
            }
            Row {
                id: buttons
                anchors.right: parent.right
                spacing: 2 * Theme.space

                Button {
                    text: qsTr("Place a flock")
                    primary: true
                    onClicked: card.commands.tools.flockTool.trigger()
                }
                Button {
                    action: card.commands.newScene
                }
                Button {
                    action: card.commands.open
                }
            }
        }
        Grid {
            columns: 4
            spacing: 2 * Theme.space

            Repeater {
                model: card.editor.files.samples

                T.AbstractButton {
                    id: sample

                    required property var modelData

                    objectName: "sample " + text
                    width: (content.width - 6 * Theme.space) / 4
                    height: Math.min(width * 0.6, card.roomForPicture) + 5 * Theme.space
                    text: modelData.label
                    hoverEnabled: true
                    focusPolicy: Qt.TabFocus
                    Keys.onReturnPressed: clicked()
                    onClicked: card.editor.files.open(modelData.key)

                    contentItem: Thumbnail {
                        source: sample.modelData.picture
                        label: sample.text
                        font: Theme.body
                        lit: sample.hovered || sample.visualFocus
                    }
                }
            }
        }
        Row {
            visible: card.recent.length > 0
            spacing: 2 * Theme.space

            Repeater {
                model: card.recent

                Button {
                    required property var modelData

                    objectName: "recent " + modelData.label
                    width: (content.width - 6 * Theme.space) / 4
                    iconName: "open"
                    text: modelData.label.length > 16 ? modelData.label.slice(0, 15) + "…" : modelData.label
                    tip: modelData.key
                    onClicked: Qt.callLater(card.editor.files.open, modelData.key)
                }
            }
        }
    }
}
