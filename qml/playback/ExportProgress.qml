pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Playback

// How far an export has got. The frames of a movie are drawn here, at their full size, and shown smaller.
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
        Item {
            id: screen
            Layout.fillWidth: true
            Layout.preferredHeight: 225
            visible: sheet.exporter.offlineRenderer !== null

            Repeater {
                model: sheet.exporter.offlineRenderer ? [sheet.exporter.offlineRenderer] : []

                PlaybackView {
                    id: view

                    required property OfflineRenderer modelData

                    objectName: "offline view"
                    anchors.centerIn: screen
                    width: modelData.size.width
                    height: modelData.size.height
                    scale: Math.min(screen.width / width, screen.height / height)
                    playback: modelData.playback
                    showsWarnings: false
                    Component.onCompleted: modelData.setView(view)
                }
            }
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
