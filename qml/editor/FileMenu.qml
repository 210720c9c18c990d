pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// A menu of scenes to open.
Menu {
    id: scenes

    required property Commands commands
    required property var files

    enabled: files.length > 0

    Instantiator {
        model: scenes.files
        onObjectAdded: (index, object) => scenes.insertItem(index, object as MenuItem)
        onObjectRemoved: (index, object) => scenes.takeItem(index)

        MenuItem {
            required property var modelData

            text: modelData.label
            onTriggered: Qt.callLater(scenes.commands.settled().open, modelData.key)
        }
    }
}
