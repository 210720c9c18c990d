import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: Theme.controlHeight

    Heading {
        objectName: "fold " + row.path + " " + row.label
        anchors.fill: parent
        anchors.leftMargin: base.labelX - Theme.space
        row: base.row
        font: Theme.small
        color: Theme.faintText
    }
}
