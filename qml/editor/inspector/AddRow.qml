import QtQuick
import Covey.Controls

RowBase {
    id: base

    implicitHeight: button.height + 2 * button.y

    Button {
        id: button
        objectName: "add " + base.row.path
        x: base.labelX
        y: 1.5 * Theme.space
        width: parent.width - x - 4 * Theme.space
        height: Theme.controlHeight + 2
        flat: base.row.depth > 0
        iconName: "add"
        iconSize: 14
        text: base.row.label
        focusPolicy: Qt.StrongFocus

        onClicked: {
            const options = base.row.options();
            if (base.row.addsAtOnce)
                base.row.choose(options[0].key);
            else if (options.length > 0)
                menu.offer(options);
        }

        OptionMenu {
            id: menu
            width: button.width
            onChosen: key => base.row.choose(key)
        }
    }
}
