pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls

T.MenuBar {
    id: bar

    required property Commands commands

    implicitHeight: Theme.barHeight
    leftPadding: 9 * Theme.space
    topPadding: Theme.space

    contentItem: Row {
        Repeater {
            model: bar.contentModel
        }
    }

    background: Rectangle {
        color: Theme.panel

        Icon {
            x: 2.5 * Theme.space
            anchors.verticalCenter: parent.verticalCenter
            name: "covey"
            size: 20
            opacity: 1
        }
    }

    delegate: T.MenuBarItem {
        id: item
        objectName: "menu " + label.text
        implicitWidth: label.implicitWidth + 5 * Theme.space
        implicitHeight: Theme.controlHeight
        hoverEnabled: true

        contentItem: Label {
            id: label
            // The ampersand marks the key that opens it with Alt.
            text: item.text.replace("&", "")
            horizontalAlignment: Text.AlignHCenter
        }
        background: Rectangle {
            radius: Theme.radius
            color: item.highlighted ? Theme.raised : "transparent"
        }
    }

    Menu {
        title: qsTr("&File")

        MenuItem { action: bar.commands.newScene }
        MenuItem { action: bar.commands.open }
        Menu {
            id: samples
            title: qsTr("Open Sample")

            Instantiator {
                model: bar.commands.editor.files.samples
                onObjectAdded: (index, object) => samples.insertItem(index, object as MenuItem)

                MenuItem {
                    required property var modelData

                    text: modelData.label
                    onTriggered: bar.commands.settled().open(modelData.key)
                }
            }
        }
        MenuItem { action: bar.commands.importEmitter }
        MenuLine {}
        MenuItem { action: bar.commands.save }
        MenuItem { action: bar.commands.saveAs }
        MenuLine {}
        MenuItem { action: bar.commands.quit }
    }
    Menu {
        title: qsTr("&Edit")
        width: 300

        MenuItem { action: bar.commands.undo }
        MenuItem { action: bar.commands.redo }
        MenuLine {}
        MenuItem { action: bar.commands.remove }
    }
    Menu {
        title: qsTr("&Add")

        MenuItem { action: bar.commands.agentTool }
        MenuItem { action: bar.commands.flockTool }
        MenuItem { action: bar.commands.pathTool }
        MenuItem { action: bar.commands.emitterTool }
        MenuItem { action: bar.commands.obstacleTool }
        MenuLine {}
        MenuItem { action: bar.commands.addLight }
        MenuItem { action: bar.commands.addCamera }
        MenuItem { action: bar.commands.addGroup }
    }
    Menu {
        title: qsTr("&View")

        MenuItem { action: bar.commands.frameSelection }
        MenuItem { action: bar.commands.frameAll }
        MenuItem { action: bar.commands.playerView }
    }
    Menu {
        title: qsTr("&Play")

        MenuItem { action: bar.commands.play }
        MenuItem { action: bar.commands.step }
        MenuItem { action: bar.commands.stop }
        MenuLine {}
        MenuItem { action: bar.commands.saveInput }
        MenuItem { action: bar.commands.runInPlayer }
    }
    Menu {
        title: qsTr("&Help")

        MenuItem {
            text: qsTr("First Steps")
            onTriggered: bar.commands.editor.prompt.tell(text, qsTr("1. Choose Flock, and click in the viewport.\n"
                + "2. Choose Path, click out points, then click the first again.\n"
                + "3. Select the flock, and add the goal Follow path.\n"
                + "4. Choose Emitter, and click a bird.\n"
                + "5. Press Space, and drag any number while it plays."))
        }
        MenuItem {
            text: qsTr("About Covey")
            onTriggered: bar.commands.editor.prompt.tell(qsTr("Covey %1").arg(Qt.application.version),
                qsTr("A tool for making things that move in groups. It is free software under the GNU GPL 3.0, and comes with no warranty."))
        }
    }
}
