import QtQuick
import QtQuick.Templates as T

T.ToolTip {
    id: tip

    x: Math.round(((parent ? parent.width : 0) - width) / 2)
    y: (parent ? parent.height : 0) + Theme.space
    implicitWidth: Math.min(Math.ceil(label.implicitWidth), 300) + leftPadding + rightPadding
    implicitHeight: label.implicitHeight + topPadding + bottomPadding
    padding: 2 * Theme.space
    margins: Theme.space
    delay: 600
    // That of a button would cover the list that the button has opened.
    opacity: Theme.openList ? 0 : 1
    // It never takes a click that was meant for what is under it.
    enabled: false
    closePolicy: T.Popup.NoAutoClose
    // Qt 6.4 leaves a row hovered that is scrolled away from under the pointer. So there is one tip at most, and not for ever.
    timeout: 12000
    onOpened: Theme.openTip = tip

    Connections {
        target: tip.opened ? Theme : null

        function onOpenTipChanged(): void {
            if (Theme.openTip !== tip)
                tip.close();
        }
    }

    contentItem: Label {
        id: label
        text: tip.text
        wrapMode: Text.Wrap
        elide: Text.ElideNone
    }
    background: Card {
        color: Theme.raised
        radius: Theme.radius
    }
}
