pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

T.MenuBar {
    id: bar

    required property Commands commands
    readonly property Manual manual: Manual {}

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

        // Qt 6.4's bar goes on counting a menu as open if it closes under the pointer, as with Esc, and takes the next
        // click for one that closes it. It makes an exception for an item that is disabled.
        Connections {
            target: item.menu

            function onAboutToHide(): void {
                item.enabled = false;
            }
            function onClosed(): void {
                item.enabled = true;
            }
        }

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
        ListMenu {
            title: qsTr("Open Recent")
            options: bar.commands.editor.preferences.recentFiles
            onChosen: key => bar.commands.settled().open(key)
        }
        ListMenu {
            title: qsTr("Open Sample")
            options: bar.commands.editor.files.samples
            onChosen: key => bar.commands.settled().open(key)
        }
        MenuItem { action: bar.commands.importEmitter }
        MenuLine {}
        MenuItem { action: bar.commands.save }
        MenuItem { action: bar.commands.saveAs }
        MenuLine {}
        ListMenu {
            title: qsTr("Export")
            options: bar.commands.editor.exports.formats
            ending: "…"
            onChosen: key => {
                bar.commands.settleRequested();
                bar.commands.editor.exports.showOptions(key);
            }
        }
        MenuItem { action: bar.commands.exportAgain }
        MenuLine {}
        MenuItem { action: bar.commands.quit }
    }
    Menu {
        title: qsTr("&Edit")
        width: 300

        MenuItem { action: bar.commands.undo }
        MenuItem { action: bar.commands.redo }
        MenuLine {}
        MenuItem { action: bar.commands.entity.cut }
        MenuItem { action: bar.commands.entity.copy }
        MenuItem { action: bar.commands.entity.paste }
        MenuItem { action: bar.commands.entity.duplicate }
        MenuItem { action: bar.commands.entity.remove }
        MenuLine {}
        MenuItem { action: bar.commands.entity.selectAll }
        MenuItem { action: bar.commands.entity.rename }
        MenuItem { action: bar.commands.entity.hide }
        MenuItem { action: bar.commands.entity.lock }
    }
    Menu {
        title: qsTr("&Add")

        MenuItem { action: bar.commands.tools.agentTool }
        MenuItem { action: bar.commands.tools.flockTool }
        MenuItem { action: bar.commands.tools.pathTool }
        MenuItem { action: bar.commands.tools.emitterTool }
        MenuItem { action: bar.commands.tools.obstacleTool }
        MenuItem { action: bar.commands.tools.brushTool }
        MenuItem { action: bar.commands.tools.lightTool }
        MenuItem { action: bar.commands.tools.cameraTool }
        MenuItem { action: bar.commands.tools.wallTool }
        MenuItem { action: bar.commands.tools.volumeTool }
        MenuItem { action: bar.commands.tools.linkTool }
        MenuLine {}
        MenuItem { action: bar.commands.addCamera }
        MenuItem { action: bar.commands.addText }
        MenuItem { action: bar.commands.addGroup }
    }
    Menu {
        title: qsTr("E&ntity")

        MenuItem { action: bar.commands.entity.keyPosition }
        MenuLine {}
        MenuItem { action: bar.commands.entity.makeTemplate }
        MenuItem { action: bar.commands.entity.placeInstances }
        MenuItem { action: bar.commands.entity.savePreset }
        MenuLine {}
        MenuItem { action: bar.commands.entity.reroll }
        MenuItem { action: bar.commands.entity.hideMember }
        MenuItem { action: bar.commands.entity.showMembers }
        MenuLine {}
        MenuItem { action: bar.commands.entity.closePath }
        MenuItem { action: bar.commands.entity.smoothPath }
        MenuItem { action: bar.commands.entity.reversePath }
        MenuLine {}
        MenuItem { action: bar.commands.entity.pinVertices }
    }
    Menu {
        title: qsTr("&Shot")

        MenuItem { action: bar.commands.shot.lockTake }
        MenuItem { action: bar.commands.shot.unlockTake }
        MenuItem { action: bar.commands.shot.tryTakes }
        MenuLine {}
        MenuItem { action: bar.commands.tools.memberTool }
        MenuItem { action: bar.commands.shot.addLayer }
        MenuItem { action: bar.commands.shot.hideMembers }
        MenuLine {}
        MenuItem { action: bar.commands.shot.addCheck }
    }
    Menu {
        title: qsTr("&View")

        MenuItem { action: bar.commands.view.frameSelection }
        MenuItem { action: bar.commands.view.frameAll }
        MenuItem { action: bar.commands.entity.follow }
        MenuLine {}
        MenuItem { action: bar.commands.view.perspective }
        MenuItem { action: bar.commands.view.fromTop }
        MenuItem { action: bar.commands.view.fromFront }
        MenuItem { action: bar.commands.view.fromSide }
        MenuLine {}
        MenuItem { action: bar.commands.view.automaticQuality }
        MenuItem { action: bar.commands.view.lowQuality }
        MenuItem { action: bar.commands.view.highQuality }
        MenuItem { action: bar.commands.view.playerView }
        MenuItem { action: bar.commands.shot.cameraView }
        MenuItem { action: bar.commands.entity.lookThrough }
        MenuLine {}
        MenuItem { action: bar.commands.view.trails }
        MenuItem { action: bar.commands.view.density }
        MenuItem { action: bar.commands.view.sights }
        ListMenu {
            title: qsTr("Color Members By")
            options: bar.commands.editor.viewport.debugOverlay.colorings
            onChosen: key => bar.commands.editor.viewport.debugOverlay.coloring = key
        }
    }
    Menu {
        title: qsTr("&Play")

        MenuItem { action: bar.commands.play }
        MenuItem { action: bar.commands.step }
        MenuItem { action: bar.commands.stepBack }
        MenuItem { action: bar.commands.stop }
        MenuLine {}
        MenuItem { action: bar.commands.lastKey }
        MenuItem { action: bar.commands.nextKey }
        MenuItem { action: bar.commands.loop }
        MenuItem { action: bar.commands.view.clothOnGpu }
        MenuLine {}
        MenuItem { action: bar.commands.saveInput }
        MenuItem { action: bar.commands.runInPlayer }
    }
    Menu {
        title: qsTr("&Help")

        MenuItem {
            text: qsTr("First Steps")
            onTriggered: bar.commands.editor.prompt.tell(text, qsTr("1. Choose Flock, and click in the viewport.\n"
                + "2. Choose Path, and sketch a loop.\n"
                + "3. In the outliner, drag the path onto the flock.\n"
                + "4. Drag the Trail preset onto a bird.\n"
                + "5. Press Space, and drag any number while it plays."))
        }
        MenuItem {
            text: qsTr("Tutorial")
            onTriggered: bar.manual.open("tutorial.md")
        }
        MenuItem {
            action: Command {
                text: qsTr("Manual")
                shortcut: "F1"
                onTriggered: bar.manual.open("editor.md")
            }
        }
        MenuItem {
            text: qsTr("Show Blender Add-on")
            onTriggered: bar.manual.showAddOn()
        }
        MenuItem {
            text: qsTr("Keyboard Shortcuts")
            onTriggered: bar.manual.open("editor.md#keys")
        }
        MenuItem {
            text: qsTr("Component Reference")
            onTriggered: bar.manual.open("components.md")
        }
        MenuLine {}
        MenuItem {
            text: qsTr("About Covey")
            onTriggered: bar.commands.editor.prompt.tell(qsTr("Covey %1").arg(Qt.application.version),
                qsTr("A tool for making things that move in groups. It is free software under the GNU GPL 3.0, and comes with no warranty."))
        }
    }
}
