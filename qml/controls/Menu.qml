import QtQuick
import QtQuick.Templates as T

T.Menu {
    id: menu

    implicitWidth: 240
    implicitHeight: Math.min(list.contentHeight, 520) + topPadding + bottomPadding
    padding: Theme.space
    margins: Theme.space
    overlap: 1
    delegate: MenuItem {}

    contentItem: ListView {
        id: list
        model: menu.contentModel
        currentIndex: menu.currentIndex
        interactive: contentHeight > height
        clip: true
    }
    background: Card {}
}
