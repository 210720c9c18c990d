pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T

// A list of { key, label, help } options to choose from, given when it opens. Only those in view are made.
// Typing the start of a label, or of a word in it, goes to that option.
T.Popup {
    id: popup

    property var options: []
    // The option with this key is marked; there may be none.
    property var currentKey
    property real mostRows: 20.5

    signal chosen(string key)

    function offer(offered: var): void {
        options = offered;
        open();
        list.currentIndex = offered.findIndex(option => option.key === currentKey);
    }

    function choose(index: int): void {
        if (index < 0)
            return;
        const key = options[index].key;
        close();
        chosen(key);
    }

    function seek(event: var): void {
        const earlier = typing.running ? typing.typed : "";
        if (event.text < " " || event.text === "\x7f" || (event.text === " " && earlier === ""))
            return;
        const typed = typing.typed = earlier + event.text.toLowerCase();
        typing.restart();
        event.accepted = true;
        const labels = Array.from(options, option => option.label.toLowerCase());
        const first = labels.findIndex(label => label.startsWith(typed));
        const found = first >= 0 ? first : labels.findIndex(label => label.includes(" " + typed));
        if (found >= 0)
            list.currentIndex = found;
    }

    y: parent ? parent.height + Theme.space : 0
    implicitHeight: Math.min(options.length, mostRows) * (Theme.controlHeight + Theme.space) + 2 * padding
    padding: Theme.space
    margins: Theme.space
    modal: true
    dim: false
    focus: true
    background: Card {}
    onOpened: Theme.openList = popup
    onClosed: {
        typing.stop();
        if (Theme.openList === popup)
            Theme.openList = null;
    }

    Timer {
        id: typing

        property string typed

        interval: 1500
    }

    contentItem: ScrollList {
        id: list
        model: popup.options
        focus: true
        highlightMoveDuration: 0
        keyNavigationWraps: true
        Keys.onPressed: event => popup.seek(event)
        Keys.onReturnPressed: popup.choose(currentIndex)
        Keys.onEnterPressed: popup.choose(currentIndex)

        // Only a pointer that moves takes the highlight; the list may have opened under one that rests.
        HoverHandler {
            property point last

            onPointChanged: {
                const at = list.contentItem.mapFromItem(null, point.scenePosition);
                if (hovered && last.x !== 0 && (last.x !== point.scenePosition.x || last.y !== point.scenePosition.y))
                    list.currentIndex = list.indexAt(at.x, at.y);
                last = hovered ? point.scenePosition : Qt.point(0, 0);
            }
        }

        delegate: MenuItem {
            id: option

            required property int index
            required property var modelData

            objectName: "option " + modelData.key
            width: list.width
            text: modelData.label
            highlighted: ListView.isCurrentItem
            focusPolicy: Qt.NoFocus
            marked: modelData.marked ?? modelData.key === popup.currentKey
            keys: modelData.keys ?? ""
            onClicked: popup.choose(index)
            // It would take a space for a click.
            Keys.onPressed: event => popup.seek(event)

            Tip {
                x: -width - 2 * Theme.space
                y: 0
                opacity: 1
                text: option.modelData.help ?? ""
                visible: option.hovered && text !== ""
            }
        }
    }
}
