import QtQuick
import Covey.Controls
import Covey.Editor
import Covey.Stage

PilotKeys {
    id: panel

    required property Commands commands
    readonly property Editor editor: commands.editor
    readonly property Viewport viewport: editor.viewport

    function enter(event: var): void {
        if (!pilot.press(event.key, event.modifiers))
            viewport.finish();
    }

    function savePreset(): void {
        guides.hidden = true;
        view.grabToImage(result => {
            guides.hidden = false;
            panel.editor.shelf.saveSelection(result.image);
        });
    }

    pilot: editor.stage.pilot
    Keys.onReturnPressed: event => panel.enter(event)
    Keys.onEnterPressed: event => panel.enter(event)

    StageView {
        id: view
        anchors.fill: parent
        stage: panel.editor.stage

        Guides {
            id: guides
            viewport: panel.viewport
            pictureSize: Qt.size(view.width, view.height)
            pixelRatio: view.Screen.devicePixelRatio
        }
    }

    OrbitArea {
        property point pressedAt

        objectName: "viewport"
        anchors.fill: parent
        camera: panel.editor.stage.camera
        cursorShape: panel.viewport.tool <= Viewport.Scale ? Qt.ArrowCursor : Qt.CrossCursor
        Accessible.name: qsTr("Viewport")

        onPressed: mouse => {
            pressedAt = Qt.point(mouse.x, mouse.y);
            panel.forceActiveFocus();
            panel.pilot.takeOver();
            if (mouse.button === Qt.LeftButton)
                toolHasPress = panel.pilot.grab(pressedAt) || panel.viewport.press(pressedAt, mouse.modifiers);
        }
        onPositionChanged: mouse => {
            panel.viewport.move(Qt.point(mouse.x, mouse.y), mouse.modifiers);
            panel.pilot.point(Qt.point(mouse.x, mouse.y));
        }
        onReleased: mouse => {
            panel.pilot.drop();
            if (mouse.button === Qt.LeftButton)
                panel.viewport.release();
            if (mouse.button !== Qt.RightButton || Math.hypot(mouse.x - pressedAt.x, mouse.y - pressedAt.y) > 3 || panel.viewport.tool > Viewport.Scale)
                return;
            if (panel.viewport.entityAt(pressedAt) !== "" && !panel.editor.selection.has(panel.viewport.entityAt(pressedAt)))
                panel.viewport.drop(pressedAt);
            contextMenu.offerAt(mouse.x, mouse.y, panel.commands.entity.inContextMenu);
        }
        onCanceled: panel.viewport.cancel()
        onExited: panel.viewport.leave()
    }

    ContextMenu {
        id: contextMenu
    }

    DropArea {
        anchors.fill: parent
        keys: ["text/uri-list"]
        onDropped: drop => {
            drop.acceptProposedAction();
            for (const url of drop.urls)
                panel.editor.dropFile(url, Qt.point(drop.x, drop.y));
        }
    }

    InsightOverlay {
        anchors.fill: parent
        insight: panel.viewport.insight
    }

    AxisWidget {
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.rightMargin: 2 * Theme.space
        anchors.topMargin: 13 * Theme.space
        visible: !startScreen.visible
        camera: panel.editor.stage.camera
    }

    Legend {
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.margins: 3 * Theme.space
        visible: pilot.interactive && panel.editor.stage.playing
        pilot: panel.pilot
        note: pilot.driving ? qsTr("The scene has these keys. Esc gives them back.") : qsTr("Click in the view to drive.")
    }

    StartScreen {
        id: startScreen
        anchors.centerIn: parent
        anchors.verticalCenterOffset: 5 * Theme.space
        commands: panel.commands
    }

    ToolBar {
        anchors.horizontalCenter: parent.horizontalCenter
        y: 2 * Theme.space
        room: panel.width
        commands: panel.commands
    }
}
