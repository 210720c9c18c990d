pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// Variations of the scene, as moving thumbnails.
Sheet {
    id: dialog

    required property TakeSheet sheet
    property int picture: 0

    wantedWidth: 1120
    visible: sheet.shown

    Timer {
        interval: 1000 / 12
        repeat: true
        running: dialog.visible
        onTriggered: dialog.picture = (dialog.picture + 1) % dialog.sheet.pictureCount
    }

    contentItem: ColumnLayout {
        spacing: 3 * Theme.space
        focus: true
        Accessible.role: Accessible.Dialog
        Accessible.name: title.text
        Keys.onEscapePressed: dialog.sheet.close()

        RowLayout {
            spacing: 2 * Theme.space

            Label {
                id: title
                Layout.fillWidth: true
                text: qsTr("Takes")
                font: Theme.title
            }
            Label {
                text: qsTr("Vary")
                color: Theme.mutedText
            }
            ChoiceButton {
                objectName: "varied field"
                flat: false
                listWidth: 280
                tip: qsTr("The scene's seed, or a number of the selected entity")
                options: dialog.sheet.fields
                current: dialog.sheet.field
                onChosen: key => dialog.sheet.field = key
            }
            Label {
                text: qsTr("from")
                color: Theme.mutedText
            }
            TextBox {
                objectName: "first take"
                Layout.preferredWidth: 64
                Accessible.name: qsTr("From")
                value: String(Number(dialog.sheet.from.toPrecision(10)))
                onTyped: text => dialog.sheet.type("from", text)
            }
            Label {
                visible: !dialog.sheet.variesSeed
                text: qsTr("to")
                color: Theme.mutedText
            }
            TextBox {
                objectName: "last take"
                Layout.preferredWidth: 64
                visible: !dialog.sheet.variesSeed
                Accessible.name: qsTr("To")
                value: String(Number(dialog.sheet.to.toPrecision(10)))
                onTyped: text => dialog.sheet.type("to", text)
            }
            ChoiceButton {
                objectName: "take count"
                flat: false
                options: Array.from([4, 8, 12, 16]).map(count => ({ key: String(count), label: qsTr("%1 takes").arg(count) }))
                current: String(dialog.sheet.count)
                onChosen: key => dialog.sheet.count = Number(key)
            }
            Button {
                objectName: "next seeds"
                implicitHeight: Theme.controlHeight
                visible: dialog.sheet.variesSeed
                text: qsTr("Next seeds")
                onClicked: dialog.sheet.tryNextSeeds()
            }
        }
        Flickable {
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(grid.height, dialog.parent.height - 48 * Theme.space)
            contentHeight: grid.height
            clip: true
            boundsBehavior: Flickable.StopAtBounds
            T.ScrollBar.vertical: ScrollBar {}

            Grid {
                id: grid
                columns: 4
                spacing: 2 * Theme.space

                Repeater {
                    model: dialog.sheet.takes.length

                    TakeCard {
                        width: Math.floor((dialog.availableWidth - 3 * grid.spacing) / 4)
                        sheet: dialog.sheet
                        picture: dialog.picture
                    }
                }
            }
        }
        RowLayout {
            Label {
                objectName: "takes note"
                Layout.fillWidth: true
                text: dialog.sheet.running ? qsTr("Running the takes. Click one to keep it.")
                    : Array.from(dialog.sheet.takes).some(take => take.verdict !== "") ? qsTr("The take that does best in the checks is first. Click one to keep it.")
                    : qsTr("Click a take to keep it. If the scene has checks, they rank the takes.")
                color: Theme.mutedText
            }
            Button {
                objectName: "close takes"
                text: qsTr("Cancel")
                onClicked: dialog.sheet.close()
            }
        }
    }
}
