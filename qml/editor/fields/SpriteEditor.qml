pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// The built-in sprites, and a place for the user's own image.
Column {
    id: editor

    required property InspectorRow row

    spacing: Theme.space

    Row {
        spacing: 2

        Repeater {
            id: tiles
            model: editor.row.options()

            T.AbstractButton {
                id: tile

                required property var modelData

                objectName: "sprite " + modelData.key
                width: (editor.width + 2) / tiles.count - 2
                height: Math.min(width, 8 * Theme.space)
                padding: 3
                hoverEnabled: true
                focusPolicy: Qt.StrongFocus
                Accessible.name: modelData.label
                Keys.onReturnPressed: clicked()
                onClicked: editor.row.choose(modelData.key)

                contentItem: Image {
                    source: tile.modelData.picture
                    fillMode: Image.PreserveAspectFit
                    sourceSize.width: 48
                }
                background: Well {
                    focused: tile.visualFocus || tile.modelData.key === editor.row.shown.key
                    hovered: tile.hovered
                }

                Tip {
                    text: tile.modelData.label
                    visible: tile.hovered
                }
            }
        }
    }

    T.AbstractButton {
        id: own
        objectName: "sprite file"
        width: editor.width
        height: Theme.controlHeight
        leftPadding: 7 * Theme.space
        rightPadding: Theme.space
        hoverEnabled: true
        focusPolicy: Qt.StrongFocus
        text: editor.row.shown.builtIn ? qsTr("Your own image…") : editor.row.shown.label
        Keys.onReturnPressed: clicked()
        onClicked: editor.row.browse()

        contentItem: Label {
            text: own.text
            color: editor.row.shown.builtIn ? Theme.mutedText : Theme.text
            elide: Text.ElideMiddle
        }
        background: Well {
            focused: own.visualFocus || !editor.row.shown.builtIn
            hovered: own.hovered

            Image {
                x: 1.5 * Theme.space
                anchors.verticalCenter: parent.verticalCenter
                width: 4 * Theme.space
                height: width
                source: editor.row.shown.builtIn ? "qrc:/covey/icons/open.svg" : editor.row.shown.picture || "qrc:/covey/icons/warning.svg"
                fillMode: Image.PreserveAspectFit
                sourceSize.width: 48
            }
        }
    }
}
