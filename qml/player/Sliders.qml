pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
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

    ListView {
        id: list

        anchors.fill: parent
        anchors.topMargin: 2 * Theme.space
        anchors.bottomMargin: 2 * Theme.space
        model: card.sliders
        clip: true
        interactive: contentHeight > height
        boundsBehavior: Flickable.StopAtBounds
        T.ScrollBar.vertical: ScrollBar {}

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

            T.Slider {
                id: slider

                objectName: "slider " + entry.index
                width: list.width - 6 * Theme.space
                height: Theme.controlHeight - 2
                value: entry.share
                stepSize: 0.01
                hoverEnabled: true
                // A click leaves the keys with the scene.
                focusPolicy: Qt.TabFocus
                Accessible.name: entry.title
                onMoved: card.sliders.slide(entry.index, value)

                background: Rectangle {
                    y: (slider.height - height) / 2
                    height: 3
                    radius: 1.5
                    color: Theme.line

                    Rectangle {
                        width: slider.visualPosition * parent.width
                        height: parent.height
                        radius: 1.5
                        color: Theme.accent
                    }
                }

                handle: Rectangle {
                    x: slider.visualPosition * (slider.width - width)
                    y: (slider.height - height) / 2
                    width: 12
                    height: 12
                    radius: 6
                    color: slider.hovered || slider.pressed ? Theme.text : Theme.mutedText
                }

                Tip {
                    text: entry.help
                    visible: slider.hovered && !slider.pressed && text !== ""
                }
            }
        }
    }
}
