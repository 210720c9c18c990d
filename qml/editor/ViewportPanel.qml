import QtQuick
import Covey.Controls
import Covey.Editor
import Covey.Playback

InputKeys {
    id: panel

    required property Commands commands
    readonly property Editor editor: commands.editor
    readonly property Viewport viewport: editor.viewport

    function enter(event: var): void {
        if (!inputRouter.press(event.key, event.modifiers))
            viewport.finish();
    }

    function savePreset(): void {
        guides.hidden = true;
        view.grabToImage(result => {
            guides.hidden = false;
            panel.editor.shelf.saveSelection(result.image);
        });
    }

    inputRouter: editor.playback.inputRouter
    Keys.onReturnPressed: event => panel.enter(event)
    Keys.onEnterPressed: event => panel.enter(event)

    Rectangle {
        anchors.fill: parent
        visible: gate.visible
        color: Theme.sunken

        FramePreview {
            objectName: "camera background"
            x: gate.gate.x
            y: gate.gate.y
            width: gate.gate.width
            height: gate.gate.height
            image: panel.editor.gate.background
        }
    }

    PlaybackView {
        id: view
        anchors.fill: parent
        playback: panel.editor.playback
        showsGrid: !guides.hidden && !gate.visible
        overlay: [
            HeatMap {
                density: panel.viewport.density
                hidden: guides.hidden
            },
            HeatMap {
                density: panel.viewport.density
                hidden: guides.hidden
                tintsBodies: true
            },
            Guides {
                id: guides
                viewport: panel.viewport
                pictureSize: Qt.size(view.width, view.height)
                pixelRatio: view.Screen.devicePixelRatio
            }
        ]
    }

    OrbitArea {
        property point pressedAt

        objectName: "viewport"
        anchors.fill: parent
        camera: panel.editor.playback.camera
        cursorShape: panel.viewport.tool <= Viewport.Scale ? Qt.ArrowCursor : Qt.CrossCursor
        Accessible.name: qsTr("Viewport")

        onPressed: mouse => {
            pressedAt = Qt.point(mouse.x, mouse.y);
            panel.forceActiveFocus();
            panel.inputRouter.takeOver();
            if (mouse.button === Qt.LeftButton)
                toolHasPress = panel.inputRouter.grab(pressedAt) || panel.viewport.press(pressedAt, mouse.modifiers);
        }
        onPositionChanged: mouse => {
            panel.viewport.move(Qt.point(mouse.x, mouse.y), mouse.modifiers);
            panel.inputRouter.point(Qt.point(mouse.x, mouse.y));
        }
        onReleased: mouse => {
            panel.inputRouter.drop();
            if (mouse.button === Qt.LeftButton)
                panel.viewport.release();
            if (mouse.button !== Qt.RightButton || Math.hypot(mouse.x - pressedAt.x, mouse.y - pressedAt.y) > 3 || panel.viewport.tool > Viewport.Scale)
                return;
            if (panel.viewport.entityAt(pressedAt) !== "" && !panel.editor.selection.has(panel.viewport.entityAt(pressedAt)))
                panel.viewport.drop(pressedAt);
            contextMenu.offerAt(mouse.x, mouse.y, panel.commands.inContextMenu);
        }
        onCanceled: panel.viewport.cancel()
        onExited: panel.viewport.leave()
    }

    GateOverlay {
        id: gate
        anchors.fill: parent
        editor: panel.editor
    }

    RunNote {
        playback: panel.editor.playback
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

    DebugPanel {
        anchors.fill: parent
        debugOverlay: panel.viewport.debugOverlay
    }

    AxisWidget {
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.rightMargin: 2 * Theme.space
        anchors.topMargin: 13 * Theme.space
        visible: !startScreen.visible && !gate.visible
        camera: panel.editor.playback.camera
    }

    Card {
        x: Math.min(panel.viewport.pointerAt.x + 4 * Theme.space, panel.width - width)
        y: Math.min(panel.viewport.pointerAt.y + 4 * Theme.space, panel.height - height)
        width: measure.implicitWidth + 4 * Theme.space
        height: Theme.controlHeight
        visible: measure.text !== ""
        color: Theme.glass

        Label {
            id: measure
            objectName: "measure"
            anchors.centerIn: parent
            text: panel.viewport.measure
        }
    }

    DensityLegend {
        anchors.right: parent.right
        anchors.bottom: keyLegend.visible ? keyLegend.top : parent.bottom
        anchors.margins: 3 * Theme.space
        density: panel.viewport.density
    }

    Legend {
        id: keyLegend
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.margins: 3 * Theme.space
        visible: inputRouter.interactive && panel.editor.playback.playing
        inputRouter: panel.inputRouter
        note: inputRouter.driving ? qsTr("The scene has these keys. Esc gives them back.") : qsTr("Click in the view to drive.")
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
