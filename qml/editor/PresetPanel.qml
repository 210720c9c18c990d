pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// Presets are dragged into the viewport, or clicked and then placed. Enter puts one in the middle, and a right click
// deletes one of the user's own.
Rectangle {
    id: panel

    required property Editor editor
    required property Item viewport

    function isInViewport(at: point): bool {
        return at.x >= 0 && at.y >= 0 && at.x < viewport.width && at.y < viewport.height;
    }

    color: Theme.panel

    PanelTitle {
        id: title
        text: qsTr("Presets")
    }

    GridView {
        id: grid
        objectName: "presets"
        anchors.fill: parent
        anchors.topMargin: title.height
        anchors.leftMargin: 1.5 * Theme.space
        model: panel.editor.shelf.presets
        // With room for the scroll bar.
        cellWidth: Math.floor((width - 1.5 * Theme.space) / Math.max(2, Math.floor(width / 68)))
        cellHeight: Math.round(cellWidth * 0.72) + 4 * Theme.space
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        // See ScrollList.
        cacheBuffer: 0
        activeFocusOnTab: true
        Accessible.role: Accessible.List
        Accessible.name: title.text
        T.ScrollBar.vertical: ScrollBar {}

        Keys.onReturnPressed: {
            panel.editor.shelf.pickUp(model[currentIndex].path);
            panel.editor.viewport.drop(Qt.point(panel.viewport.width / 2, panel.viewport.height / 2));
        }

        delegate: MouseArea {
            id: tile

            required property int index
            required property var modelData
            property bool hasLeft

            objectName: "preset " + modelData.label
            width: grid.cellWidth
            height: grid.cellHeight
            hoverEnabled: true
            preventStealing: true
            acceptedButtons: modelData.isOwn ? Qt.LeftButton | Qt.RightButton : Qt.LeftButton
            cursorShape: pressed ? Qt.ClosedHandCursor : Qt.OpenHandCursor
            Accessible.role: Accessible.ListItem
            Accessible.name: modelData.label

            onPressed: mouse => {
                hasLeft = false;
                if (mouse.button === Qt.LeftButton)
                    panel.editor.shelf.pickUp(modelData.path);
                else
                    panel.editor.shelf.remove(modelData.path);
            }
            onPositionChanged: mouse => {
                if (!pressed)
                    return;
                const at = mapToItem(panel.viewport, mouse.x, mouse.y);
                hasLeft = hasLeft || !contains(Qt.point(mouse.x, mouse.y));
                ghost.at = mapToItem(ghost.parent, mouse.x, mouse.y);
                ghost.source = hasLeft ? modelData.picture : "";
                if (panel.isInViewport(at))
                    panel.editor.viewport.move(at, mouse.modifiers);
                else
                    panel.editor.viewport.leave();
            }
            onReleased: mouse => {
                const at = mapToItem(panel.viewport, mouse.x, mouse.y);
                ghost.source = "";
                if (panel.isInViewport(at) && panel.editor.viewport.tool === Viewport.Stamp)
                    panel.editor.viewport.drop(at);
                else if (hasLeft)
                    panel.editor.viewport.cancel();
            }
            onCanceled: ghost.source = ""

            Thumbnail {
                anchors.fill: parent
                anchors.margins: 2
                source: tile.modelData.picture
                label: tile.modelData.label
                lit: tile.containsMouse || grid.activeFocus && grid.currentIndex === tile.index
            }
        }
    }

    Image {
        id: ghost

        property point at

        parent: panel.T.Overlay.overlay
        x: at.x + 4 * Theme.space
        y: at.y + 4 * Theme.space
        width: 56
        height: 40
        fillMode: Image.PreserveAspectCrop
        opacity: 0.85
    }
}
