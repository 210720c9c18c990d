import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

Rectangle {
    id: bar

    required property Editor editor

    implicitHeight: Theme.controlHeight
    color: Theme.panel

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 3 * Theme.space
        anchors.rightMargin: 3 * Theme.space
        spacing: 4 * Theme.space

        Label {
            Layout.fillWidth: true
            text: bar.editor.notice || bar.editor.viewport.hint
            font: Theme.small
            color: bar.editor.notice ? Theme.accent : Theme.mutedText
        }
        Label {
            visible: bar.editor.playback.statistics.slowed
            text: qsTr("Slower than real time")
            font: Theme.small
            color: Theme.warning
        }
        Label {
            text: bar.editor.playback.statistics.summary
            font: Theme.small
            color: Theme.mutedText
        }
    }
}
