pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Audio

// Opens the three volumes. M mutes.
IconButton {
    id: button

    required property AudioController audio
    readonly property alias open: popup.visible

    objectName: "volume"
    iconName: audio.muted || audio.lacksDevice ? "silent" : "sound"
    text: qsTr("Volume")
    tip: text
    onClicked: popup.open()

    T.Popup {
        id: popup

        x: (button.width - width) / 2
        y: -height - 2 * Theme.space
        implicitWidth: 190
        implicitHeight: rows.implicitHeight + 2 * padding
        padding: 3 * Theme.space
        margins: Theme.space
        focus: true
        background: Card {}

        contentItem: Column {
            id: rows

            Repeater {
                model: [{ key: "master", label: qsTr("Master") }, { key: "effects", label: qsTr("Effects") }, { key: "music", label: qsTr("Music") }]

                Column {
                    id: entry

                    required property var modelData

                    Label {
                        text: entry.modelData.label
                        color: slider.visualFocus ? Theme.accent : Theme.mutedText
                    }
                    Slider {
                        id: slider
                        objectName: "volume " + entry.modelData.key
                        width: rows.width
                        value: button.audio[entry.modelData.key]
                        Accessible.name: entry.modelData.label
                        onMoved: button.audio[entry.modelData.key] = value
                    }
                }
            }
            Button {
                objectName: "mute"
                width: rows.width
                action: mute
            }
            Label {
                width: rows.width
                topPadding: 2 * Theme.space
                visible: button.audio.lacksDevice
                text: qsTr("There is no audio device.")
                color: Theme.warning
            }
        }
    }

    Command {
        id: mute
        text: button.audio.muted ? qsTr("Unmute") : qsTr("Mute")
        shortcut: "M"
        enabled: button.visible
        onTriggered: button.audio.muted = !button.audio.muted
    }
}
