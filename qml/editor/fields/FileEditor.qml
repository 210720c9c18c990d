import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// Shows a file's name, and asks for another.
T.AbstractButton {
    id: editor

    required property InspectorRow row

    implicitHeight: Theme.controlHeight
    leftPadding: 7 * Theme.space
    rightPadding: Theme.space
    hoverEnabled: true
    focusPolicy: Qt.StrongFocus
    Accessible.name: row.label
    Keys.onReturnPressed: clicked()
    onClicked: row.browse()

    contentItem: Label {
        text: editor.row.shown.label
        color: editor.row.shown.key ? Theme.text : Theme.mutedText
        elide: Text.ElideMiddle
    }
    background: Well {
        focused: editor.visualFocus
        hovered: editor.hovered

        Icon {
            x: 1.5 * Theme.space
            anchors.verticalCenter: parent.verticalCenter
            name: "open"
        }
    }

    Tip {
        text: editor.row.shown.key
        visible: editor.hovered && text !== ""
    }
}
