pragma ComponentBehavior: Bound

import QtQuick
import Covey.Controls
import Covey.Player

// A slider for each property that the scene exposes.
Card {
    id: card

    required property SliderModel sliders
    required property real room
    readonly property int count: list.count

    width: 220
    height: Math.min(list.contentHeight + 4 * Theme.space, room)
    color: Theme.glass

    ScrollList {
        id: list

        anchors.fill: parent
        anchors.topMargin: 2 * Theme.space
        anchors.bottomMargin: 2 * Theme.space
        model: card.sliders
        interactive: contentHeight > height

        delegate: Column {
            id: entry

            required property int index
            required property string owner
            required property string title
            required property string help
            required property string number
            required property real share

            leftPadding: 3 * Theme.space

            Label {
                width: slider.width
                height: Theme.controlHeight
                visible: text !== ""
                text: entry.owner
                font: Theme.strong
            }

            Label {
                width: slider.width
                rightPadding: 10 * Theme.space
                text: entry.title
                color: slider.visualFocus ? Theme.accent : Theme.mutedText

                Label {
                    anchors.right: parent.right
                    text: entry.number
                }
            }

            Slider {
                id: slider

                objectName: "slider " + entry.index
                width: list.width - 6 * Theme.space
                value: entry.share
                Accessible.name: entry.title
                onMoved: card.sliders.slide(entry.index, value)

                Tip {
                    text: entry.help
                    visible: slider.hovered && !slider.pressed && text !== ""
                }
            }
        }
    }
}
