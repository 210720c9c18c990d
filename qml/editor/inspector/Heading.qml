import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// A row's label, which folds what is under it.
T.AbstractButton {
    id: heading

    required property InspectorRow row
    property color color: Theme.text

    objectName: "fold " + row.path
    text: row.label
    font: Theme.body
    hoverEnabled: true
    focusPolicy: Qt.StrongFocus
    leftPadding: 4 * Theme.space
    Accessible.name: text
    Keys.onReturnPressed: clicked()
    onClicked: if (row.foldable) row.fold()

    contentItem: Label {
        text: heading.text
        font: heading.font
        color: heading.visualFocus ? Theme.accent : heading.color
    }

    Icon {
        anchors.verticalCenter: parent.verticalCenter
        visible: heading.row.foldable
        name: "chevron"
        size: 12
        rotation: heading.row.open ? 90 : 0
        opacity: heading.hovered ? 1 : 0.6
    }

    Tip {
        text: heading.row.help
        visible: heading.hovered && !heading.down && text !== ""
    }
}
