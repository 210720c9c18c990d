pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls

Sheet {
    id: dialog

    required property Prompt prompt

    wantedWidth: Math.max(440, buttons.implicitWidth + leftPadding + rightPadding)

    contentItem: ColumnLayout {
        spacing: 3 * Theme.space
        focus: true
        Accessible.role: Accessible.Dialog
        Accessible.name: dialog.prompt.title
        Keys.onReturnPressed: dialog.prompt.answer(0)
        Keys.onEnterPressed: dialog.prompt.answer(0)
        Keys.onEscapePressed: dialog.prompt.dismiss()

        Label {
            Layout.fillWidth: true
            text: dialog.prompt.title
            font: Theme.title
            wrapMode: Text.Wrap
            maximumLineCount: 3
        }
        Label {
            Layout.fillWidth: true
            text: dialog.prompt.text
            color: Theme.mutedText
            wrapMode: Text.Wrap
            maximumLineCount: 24
            lineHeight: 1.2
        }
        Row {
            id: buttons
            Layout.alignment: Qt.AlignRight
            Layout.topMargin: 2 * Theme.space
            spacing: 2 * Theme.space
            layoutDirection: Qt.RightToLeft

            Repeater {
                model: dialog.prompt.answers

                Button {
                    required property int index
                    required property string modelData

                    objectName: "answer " + modelData
                    width: Math.max(implicitWidth, 76)
                    text: modelData
                    primary: index === 0
                    onClicked: dialog.prompt.answer(index)
                }
            }
        }
    }
}
