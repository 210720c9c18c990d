import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor
import Covey.Stage

PilotKeys {
    id: panel

    required property Commands commands
    readonly property Editor editor: commands.editor
    readonly property Viewport viewport: editor.viewport
    readonly property Item view: view

    function enter(event: var): void {
        if (!pilot.press(event.key, event.modifiers))
            viewport.finish();
    }

    pilot: editor.stage.pilot
    Keys.onReturnPressed: event => panel.enter(event)
    Keys.onEnterPressed: event => panel.enter(event)

    StageView {
        id: view
        anchors.fill: parent
        anchors.bottomMargin: transport.height
        stage: panel.editor.stage

        Guides {
            viewport: panel.viewport
            pictureSize: Qt.size(view.width, view.height)
            pixelRatio: view.Screen.devicePixelRatio
        }
    }

    OrbitArea {
        objectName: "viewport"
        anchors.fill: view
        camera: panel.editor.stage.camera
        cursorShape: panel.viewport.tool === Viewport.Select ? Qt.ArrowCursor : Qt.CrossCursor
        Accessible.name: qsTr("Viewport")

        onPressed: mouse => {
            panel.forceActiveFocus();
            panel.pilot.takeOver();
            if (mouse.button === Qt.LeftButton)
                toolHasPress = panel.viewport.press(Qt.point(mouse.x, mouse.y), mouse.modifiers);
        }
        onPositionChanged: mouse => {
            panel.viewport.move(Qt.point(mouse.x, mouse.y), mouse.modifiers);
            panel.pilot.point(Qt.point(mouse.x, mouse.y));
        }
        onReleased: mouse => {
            if (mouse.button === Qt.LeftButton)
                panel.viewport.release();
        }
        onCanceled: panel.editor.cancel()
        onExited: panel.viewport.leave()
    }

    DropArea {
        anchors.fill: view
        keys: ["text/uri-list"]
        onDropped: drop => {
            drop.acceptProposedAction();
            for (const url of drop.urls)
                panel.editor.dropFile(url, Qt.point(drop.x, drop.y));
        }
    }

    ToolBar {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 3 * Theme.space
        commands: panel.commands
    }

    Legend {
        anchors.right: view.right
        anchors.bottom: view.bottom
        anchors.margins: 3 * Theme.space
        visible: pilot.interactive && panel.editor.stage.playing
        pilot: panel.pilot
        note: pilot.driving ? qsTr("The scene has these keys. Esc gives them back.") : qsTr("Click in the view to drive.")
    }

    Welcome {
        anchors.horizontalCenter: view.horizontalCenter
        anchors.bottom: view.bottom
        anchors.bottomMargin: 8 * Theme.space
        visible: panel.editor.document.empty && panel.viewport.tool === Viewport.Select
        commands: panel.commands
    }

    Card {
        anchors.left: view.left
        anchors.bottom: view.bottom
        anchors.margins: 3 * Theme.space
        width: Math.max(320, 8 * Theme.space * Math.ceil(member.implicitWidth / (8 * Theme.space) + 0.5))
        height: Theme.controlHeight + Theme.space
        visible: member.text !== ""
        color: Theme.glass

        Label {
            id: member
            anchors.fill: parent
            leftPadding: 3 * Theme.space
            text: panel.viewport.memberSummary
        }
    }

    Rectangle {
        id: transport
        anchors.bottom: parent.bottom
        width: parent.width
        height: Theme.barHeight + 3 * Theme.space
        color: Theme.panel

        RowLayout {
            anchors.fill: parent
            anchors.margins: 2 * Theme.space
            spacing: Theme.space

            IconButton {
                objectName: "stop"
                action: panel.commands.stop
            }
            IconButton {
                objectName: "play"
                implicitWidth: 11 * Theme.space
                flat: false
                active: panel.editor.stage.playing
                action: panel.commands.play
            }
            IconButton {
                objectName: "step"
                action: panel.commands.step
            }
            TimeBar {
                Layout.fillWidth: true
                Layout.leftMargin: 3 * Theme.space
                Layout.rightMargin: 3 * Theme.space
                stage: panel.editor.stage
            }
            Button {
                objectName: "run in player"
                action: panel.commands.runInPlayer
            }
        }
    }
}
