import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: band.y + band.height + (row.open ? Theme.space : 0)

    Rectangle {
        id: band
        x: 2 * Theme.space
        y: Theme.space
        width: parent.width - 2 * x
        height: Theme.controlHeight + 2
        radius: Theme.radius
        color: Theme.raised
    }

    Heading {
        anchors.fill: band
        anchors.leftMargin: Theme.space
        row: base.row
        font: Theme.strong
    }

    HearButton {
        x: base.buttonX - width
        anchors.verticalCenter: band.verticalCenter
        row: base.row
    }
    RemoveButton {
        x: base.buttonX
        anchors.verticalCenter: band.verticalCenter
        row: base.row
    }
}
