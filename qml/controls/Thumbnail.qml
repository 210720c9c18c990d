import QtQuick

// A picture with its name under it.
Item {
    id: thumbnail

    property url source
    property string label
    property bool lit
    property font font: Theme.small

    Rectangle {
        anchors.fill: parent
        anchors.bottomMargin: name.height
        color: Theme.sunken
        border.color: thumbnail.lit ? Theme.accent : Theme.line
        radius: 2

        Image {
            anchors.fill: parent
            anchors.margins: 1
            source: thumbnail.source
            fillMode: Image.PreserveAspectCrop
            sourceSize.width: 2 * width
        }
    }
    Label {
        id: name
        anchors.bottom: parent.bottom
        width: parent.width
        height: font.pixelSize + 1.5 * Theme.space
        horizontalAlignment: Text.AlignHCenter
        text: thumbnail.label
        font: thumbnail.font
        color: thumbnail.lit ? Theme.text : Theme.mutedText
    }
}
