pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// The scene's warnings. A click on one shows its field.
Item {
    id: problems

    required property Editor editor

    implicitHeight: title.height + list.contentHeight + Theme.space

    Rectangle {
        width: parent.width
        height: 1
        color: Theme.sunken
    }

    PanelTitle {
        id: title
        text: qsTr("Problems (%1)").arg(list.count)
    }

    ListView {
        id: list
        anchors.fill: parent
        anchors.topMargin: title.height
        model: problems.editor.warnings
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}

        delegate: T.AbstractButton {
            id: problem

            required property var modelData

            width: list.width
            height: implicitContentHeight + 2 * Theme.space
            padding: Theme.space
            leftPadding: 9 * Theme.space
            rightPadding: 3 * Theme.space
            hoverEnabled: true
            focusPolicy: Qt.StrongFocus
            Accessible.name: modelData.message
            Keys.onReturnPressed: clicked()
            onClicked: problems.editor.selection.select(modelData.where)

            contentItem: Column {
                Label {
                    width: parent.width
                    text: problem.modelData.where
                    font: Theme.small
                    elide: Text.ElideMiddle
                }
                Label {
                    width: parent.width
                    text: problem.modelData.message
                    font: Theme.small
                    color: Theme.mutedText
                    wrapMode: Text.Wrap
                }
            }

            background: Rectangle {
                color: problem.hovered || problem.visualFocus ? Theme.hover : "transparent"

                Icon {
                    x: 3 * Theme.space
                    y: Theme.space
                    name: "warning"
                }
            }
        }
    }
}
