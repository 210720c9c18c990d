import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: Theme.controlHeight + Theme.space

    Heading {
        x: base.labelX - Theme.space
        width: base.editorX - x - Theme.space
        height: parent.height
        row: base.row
    }

    ValueLoader {
        x: base.editorX
        y: 2
        width: base.buttonX - x - 2
        row: base.row
    }

    RemoveButton {
        x: base.buttonX
        y: 3
        row: base.row
    }
}
