import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Playback

// How far an export has got. For a movie, it shows the last frame.
Sheet {
    id: sheet

    required property Exporter exporter

    visible: exporter.running

    contentItem: ColumnLayout {
        spacing: 3 * Theme.space
        focus: true
        Accessible.role: Accessible.Dialog
        Accessible.name: title.text
        Keys.onEscapePressed: sheet.exporter.cancel()

        Label {
            id: title
            Layout.fillWidth: true
            text: qsTr("Exporting “%1”").arg(sheet.exporter.fileName)
            font: Theme.title
        }
        FramePreview {
            objectName: "last frame"
            Layout.fillWidth: true
            Layout.preferredHeight: 225
            visible: sheet.exporter.filming
            image: sheet.exporter.lastFrame
        }
        RowLayout {
            spacing: 3 * Theme.space

            Rectangle {
                Layout.fillWidth: true
                implicitHeight: 6
                radius: 3
                color: Theme.sunken
                Accessible.role: Accessible.ProgressBar

                Rectangle {
                    width: parent.width * sheet.exporter.share
                    height: parent.height
                    radius: 3
                    color: Theme.accent
                }
            }
            Label {
                Layout.preferredWidth: 36
                text: qsTr("%1%").arg(Math.floor(100 * sheet.exporter.share))
                color: Theme.mutedText
            }
            Button {
                objectName: "cancel export"
                text: qsTr("Cancel")
                onClicked: sheet.exporter.cancel()
            }
        }
    }
}
