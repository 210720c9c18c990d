import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

Sheet {
    id: sheet

    required property Editor editor
    readonly property ExportActions exports: editor.exports

    function accept(): void {
        // What is half typed counts.
        content.forceActiveFocus();
        exports.chooseFile();
    }

    wantedWidth: 440
    visible: exports.choosing

    contentItem: ColumnLayout {
        id: content
        spacing: 3 * Theme.space
        focus: true
        Accessible.role: Accessible.Dialog
        Accessible.name: title.text
        Keys.onReturnPressed: sheet.accept()
        Keys.onEnterPressed: sheet.accept()
        Keys.onEscapePressed: sheet.exports.choosing = false

        Label {
            id: title
            text: qsTr("Export")
            font: Theme.title
        }
        InspectorPanel {
            objectName: "export options"
            Layout.fillWidth: true
            Layout.leftMargin: -4 * Theme.space
            Layout.rightMargin: -4 * Theme.space
            color: "transparent"
            editor: sheet.editor
            inspector: sheet.exports.options
        }
        RowLayout {
            visible: sheet.exports.canBePartial
            enabled: sheet.exports.selectionNames !== ""
            spacing: 2 * Theme.space

            Toggle {
                objectName: "selection only"
                on: sheet.exports.selectionOnly
                Accessible.name: selectionOnly.text
                onClicked: sheet.exports.selectionOnly = !on
            }
            Label {
                id: selectionOnly
                text: qsTr("Selection only")
            }
            Label {
                Layout.fillWidth: true
                text: sheet.exports.selectionNames || qsTr("Nothing is selected")
                color: Theme.mutedText
                elide: Text.ElideRight
            }
        }
        Label {
            Layout.fillWidth: true
            visible: sheet.exports.lacksCamera
            text: qsTr("The scene has no camera, so pictures show all of it. For the viewport's view, choose Add > Camera at This View.")
            color: Theme.mutedText
            wrapMode: Text.Wrap
        }
        Row {
            Layout.alignment: Qt.AlignRight
            spacing: 2 * Theme.space

            Button {
                text: qsTr("Cancel")
                onClicked: sheet.exports.choosing = false
            }
            Button {
                objectName: "choose export file"
                text: qsTr("Export…")
                primary: true
                onClicked: sheet.accept()
            }
        }
    }
}
