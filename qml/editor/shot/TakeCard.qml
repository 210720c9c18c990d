import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor
import Covey.Playback

// One take of the sheet. A click keeps it.
T.AbstractButton {
    id: card

    required property int index
    required property TakeSheet sheet
    required property int picture
    readonly property var take: sheet.takes[index] ?? { label: "", note: "", verdict: "", share: 0 }

    objectName: "take " + index
    height: preview.height + Theme.controlHeight + 2 * Theme.space
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: take.label + " " + take.note
    Keys.onReturnPressed: clicked()
    onClicked: sheet.keep(index)

    background: Rectangle {
        radius: Theme.radius
        color: Theme.sunken
        border.color: card.hovered || card.visualFocus ? Theme.accent : Theme.line
    }

    FramePreview {
        id: preview
        x: Theme.space
        y: Theme.space
        width: card.width - 2 * x
        height: Math.min(width / card.sheet.aspect, width)
        image: card.take.share > 0 ? card.sheet.pictureOf(card.index, card.picture) : undefined

        Rectangle {
            anchors.bottom: parent.bottom
            width: parent.width * card.take.share
            height: 3
            visible: card.take.share < 1 && card.sheet.running
            color: Theme.accent
        }
    }
    Label {
        id: label
        x: 2 * Theme.space
        anchors.top: preview.bottom
        height: Theme.controlHeight + Theme.space
        text: card.take.label
        font: Theme.strong
    }
    Label {
        id: note
        anchors.left: label.right
        anchors.right: parent.right
        anchors.leftMargin: 2 * Theme.space
        anchors.rightMargin: 2 * Theme.space
        anchors.verticalCenter: label.verticalCenter
        horizontalAlignment: Text.AlignRight
        text: card.take.note
        font: Theme.small
        color: card.take.verdict === "passed" ? Theme.success : Theme.error
    }
    Tip {
        text: card.take.note
        visible: card.hovered && note.truncated
    }
}
