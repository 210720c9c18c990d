pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// Shows whatever rows the type descriptors give. Nothing here knows any component.
Rectangle {
    id: panel

    required property Editor editor
    property InspectorModel inspector: editor.inspector
    readonly property Item focused: Window.activeFocusItem
    // The row over which an item is being dragged.
    property InspectorRow landing
    // Whether it is about to scroll to a row.
    readonly property alias revealing: scrollToRow.running

    function rowAt(atY: real): InspectorRow {
        for (let index = 0; index < repeater.count; ++index)
            if (mapFromItem(repeater.itemAt(index), 0, repeater.itemAt(index).height).y > atY)
                return inspector.rowAt(index);
        return null;
    }

    // Scrolls no further than it takes to show this stretch of the rows.
    function reveal(top: real, bottom: real): void {
        const wanted = Math.min(top, Math.max(flick.contentY, bottom - flick.height));
        flick.contentY = Math.max(0, Math.min(wanted, rows.height - flick.height));
    }

    function isInside(item: Item): bool {
        return item !== null && (item === rows || isInside(item.parent));
    }

    objectName: "inspector"
    implicitHeight: rows.height
    color: Theme.panel

    onFocusedChanged: {
        if (!isInside(focused) || focused === rows)
            return;
        const top = focused.mapToItem(rows, 0, 0).y;
        reveal(top, top + focused.height);
    }

    Connections {
        target: panel.inspector

        function onRevealed(row: int): void {
            scrollToRow.row = row;
            scrollToRow.restart();
        }
    }

    // New rows have their heights only after the next layout.
    Timer {
        id: scrollToRow

        property int row

        interval: 50
        onTriggered: {
            rows.forceLayout();
            const heading = repeater.itemAt(row);
            if (heading)
                panel.reveal(heading.y, heading.y + 0.7 * flick.height);
        }
    }

    Flickable {
        id: flick
        anchors.fill: parent
        contentHeight: rows.height
        boundsBehavior: Flickable.StopAtBounds
        // Drags belong to the fields, and a wheel moves it by whole steps.
        interactive: false
        clip: true
        onContentHeightChanged: panel.reveal(contentY, contentY)
        onHeightChanged: panel.reveal(contentY, contentY)
        T.ScrollBar.vertical: ScrollBar {}

        MouseArea {
            width: flick.width
            height: Math.max(rows.height, flick.height)
            onPressed: rows.forceActiveFocus()
            onWheel: wheel => {
                const top = flick.contentY - (wheel.pixelDelta.y || wheel.angleDelta.y * 0.75);
                panel.reveal(top, top + flick.height);
            }
        }

        Column {
            id: rows
            width: flick.width
            bottomPadding: 3 * Theme.space

            Repeater {
                id: repeater
                model: panel.inspector

                Column {
                    id: slot

                    required property InspectorRow inspectorRow

                    width: rows.width

                    Loader {
                        width: parent.width
                        opacity: panel.landing === slot.inspectorRow ? 0.35 : 1
                        Component.onCompleted: setSource(slot.inspectorRow.view, { row: slot.inspectorRow, panel: panel })
                    }
                    Label {
                        width: parent.width
                        visible: text !== ""
                        text: slot.inspectorRow.problem
                        padding: Theme.space
                        leftPadding: 4 * Theme.space
                        rightPadding: 4 * Theme.space
                        font: Theme.small
                        color: slot.inspectorRow.refused ? Theme.error : Theme.warning
                        wrapMode: Text.Wrap
                    }
                }
            }
        }
    }
}
