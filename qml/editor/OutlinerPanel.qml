pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

Rectangle {
    id: panel

    required property Commands commands
    required property Item viewport
    readonly property Editor editor: commands.editor
    // Where the drag that is going on would land.
    property var target: null
    property int landing: 0

    function rename(): void {
        search.value = "";
        search.clear();
        const index = editor.outliner.rowOf(editor.selection.entity);
        list.positionViewAtIndex(index, ListView.Contain);
        list.forceLayout();
        const row = list.itemAtIndex(index) as OutlinerRow;
        if (row && row.entity !== "")
            row.beginRenaming();
    }

    function selectBeside(rows: int): void {
        editor.selection.select(editor.outliner.entityAt(editor.outliner.rowOf(editor.selection.entity) + rows));
        list.positionViewAtIndex(editor.outliner.rowOf(editor.selection.entity), ListView.Contain);
    }

    // `at` is in the list. Over the viewport, only a path on an agent lands.
    function aim(at: point): void {
        const pitch = Theme.controlHeight + 2;
        const rows = (list.contentY - list.originY + at.y) / pitch;
        if (at.x > list.width) {
            const under = editor.viewport.entityAt(list.mapToItem(viewport, at.x, at.y));
            target = editor.actions.wouldLead(under) ? under : null;
            landing = 0;
            return;
        }
        target = rows < 1 || rows >= list.count ? "" : editor.outliner.entityAt(Math.floor(rows));
        landing = target === "" ? 0 : rows % 1 < 0.25 ? -1 : rows % 1 > 0.75 ? 1 : 0;
        if (at.y < 0 || at.y > list.height)
            list.positionViewAtIndex(Math.max(0, Math.min(Math.floor(rows), list.count - 1)), ListView.Contain);
    }

    objectName: "outliner"
    color: Theme.panel

    Connections {
        target: panel.editor.selection

        function onChanged(): void {
            if (panel.editor.selection.entity !== "")
                list.positionViewAtIndex(panel.editor.outliner.rowOf(panel.editor.selection.entity), ListView.Contain);
        }
    }

    Shortcut {
        sequence: "Ctrl+F"
        onActivated: search.forceActiveFocus()
    }

    TextBox {
        id: search
        objectName: "search"
        x: 2 * Theme.space
        y: 1.5 * Theme.space
        width: parent.width - 2 * x
        leftPadding: 7 * Theme.space
        placeholderText: qsTr("Search the scene")
        Accessible.name: placeholderText
        onTextChanged: panel.editor.outliner.search(text)
        onTyped: text => value = text
        Keys.onEscapePressed: {
            value = "";
            clear();
        }

        Icon {
            x: 2 * Theme.space
            anchors.verticalCenter: parent.verticalCenter
            name: "search"
            size: 14
            opacity: 0.5
        }
    }

    ScrollList {
        id: list
        anchors.fill: parent
        anchors.topMargin: Theme.barHeight + Theme.space
        model: panel.editor.outliner
        activeFocusOnTab: true
        keyNavigationEnabled: false
        // Only a row that is being dragged is current, which makes it outlast the scrolling that the drag causes.
        currentIndex: -1
        highlightFollowsCurrentItem: false
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Outliner")
        Keys.onUpPressed: panel.selectBeside(-1)
        Keys.onDownPressed: panel.selectBeside(1)
        Keys.onMenuPressed: contextMenu.offerAt(width / 2, 0, panel.commands.inContextMenu)

        delegate: OutlinerRow {
            required property int index
            // What is selected already stays so until it is clear that this is no drag.
            property bool selectsOnRelease
            property bool draggable

            editor: panel.editor
            width: list.width
            landing: panel.target === entity && !selected ? panel.landing : 2
            cursorShape: !pressed || panel.target === null ? Qt.ArrowCursor : Qt.DragMoveCursor

            onPressedChanged: list.currentIndex = pressed ? index : -1
            onPressed: mouse => {
                list.forceActiveFocus();
                selectsOnRelease = selected && !mouse.modifiers && panel.editor.viewport.tool !== Viewport.Eyedropper;
                draggable = (selectsOnRelease || panel.editor.choose(entity, mouse.modifiers)) && entity !== "" && mouse.button === Qt.LeftButton;
            }
            onPositionChanged: mouse => {
                if (draggable && (!selectsOnRelease || panel.target !== null || !contains(Qt.point(mouse.x, mouse.y))))
                    panel.aim(mapToItem(list, mouse.x, mouse.y));
            }
            onReleased: mouse => {
                const target = panel.target;
                panel.target = null;
                if (mouse.button === Qt.RightButton)
                    contextMenu.offerAt(mouse.x, mapToItem(list, 0, mouse.y).y, panel.commands.inContextMenu);
                else if (target !== null && target !== entity)
                    Qt.callLater(panel.editor.actions.dropAt, target, panel.landing);
                else if (selectsOnRelease)
                    panel.editor.choose(entity, 0);
            }
            onCanceled: panel.target = null
            onDoubleClicked: panel.editor.viewport.frameSelection()
        }

        ContextMenu {
            id: contextMenu
            parent: list
        }
    }
}
