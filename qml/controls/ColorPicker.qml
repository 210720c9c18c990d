import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

T.Popup {
    id: picker

    property color color
    property bool hasAlpha
    // Kept apart from the color, because a gray has no hue and black no saturation.
    property real hue
    property real saturation

    signal dragged(color color)
    signal dragEnded

    function drag(value: real, alpha: real): void {
        dragged(Qt.hsva(hue, saturation, value, alpha));
    }

    y: parent ? parent.height + Theme.space : 0
    width: 220
    implicitHeight: pads.implicitHeight + 2 * padding
    padding: 3 * Theme.space
    margins: 2 * Theme.space
    focus: true
    background: Card {}

    onAboutToShow: {
        hue = Math.max(color.hsvHue, 0);
        saturation = color.hsvSaturation;
    }

    contentItem: ColumnLayout {
        id: pads
        spacing: 3 * Theme.space

        DragPad {
            objectName: "shades"
            Layout.fillWidth: true
            Layout.preferredHeight: 130
            markX: picker.saturation
            markY: 1 - picker.color.hsvValue
            onReleased: picker.dragEnded()
            onMoved: (across, down) => {
                picker.saturation = across;
                picker.drag(1 - down, picker.color.a);
            }

            Rectangle {
                anchors.fill: parent
                gradient: Gradient {
                    orientation: Gradient.Horizontal
                    GradientStop { position: 0; color: "white" }
                    GradientStop { position: 1; color: Qt.hsva(picker.hue, 1, 1, 1) }
                }
            }
            Rectangle {
                anchors.fill: parent
                gradient: Gradient {
                    GradientStop { position: 0; color: "transparent" }
                    GradientStop { position: 1; color: "black" }
                }
            }
        }

        DragPad {
            Layout.fillWidth: true
            Layout.preferredHeight: 12
            markX: picker.hue
            onReleased: picker.dragEnded()
            onMoved: across => {
                picker.hue = across;
                picker.drag(picker.color.hsvValue, picker.color.a);
            }

            Rectangle {
                anchors.fill: parent
                gradient: Gradient {
                    orientation: Gradient.Horizontal
                    GradientStop { position: 0 / 6; color: "#f00" }
                    GradientStop { position: 1 / 6; color: "#ff0" }
                    GradientStop { position: 2 / 6; color: "#0f0" }
                    GradientStop { position: 3 / 6; color: "#0ff" }
                    GradientStop { position: 4 / 6; color: "#00f" }
                    GradientStop { position: 5 / 6; color: "#f0f" }
                    GradientStop { position: 6 / 6; color: "#f00" }
                }
            }
        }

        DragPad {
            Layout.fillWidth: true
            Layout.preferredHeight: 12
            visible: picker.hasAlpha
            markX: picker.color.a
            onReleased: picker.dragEnded()
            onMoved: across => picker.drag(picker.color.hsvValue, across)

            Checks {
                anchors.fill: parent
            }
            Rectangle {
                anchors.fill: parent
                gradient: Gradient {
                    orientation: Gradient.Horizontal
                    GradientStop { position: 0; color: Qt.rgba(picker.color.r, picker.color.g, picker.color.b, 0) }
                    GradientStop { position: 1; color: Qt.rgba(picker.color.r, picker.color.g, picker.color.b, 1) }
                }
            }
        }
    }
}
