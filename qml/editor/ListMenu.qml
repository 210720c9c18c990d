pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls

// A menu of { key, label } options.
Menu {
    id: list

    required property var options
    property string ending

    signal chosen(string key)

    enabled: options.length > 0

    Instantiator {
        model: list.options
        onObjectAdded: (index, object) => list.insertItem(index, object as MenuItem)
        onObjectRemoved: (index, object) => list.takeItem(index)

        MenuItem {
            required property var modelData

            text: modelData.label + list.ending
            // Later, because what is chosen may change the options.
            onTriggered: Qt.callLater(list.chosen, modelData.key)
        }
    }
}
