import QtQuick

// A number that is dragged sideways, or clicked and typed. Up and Down step it.
Item {
    id: box

    property string text
    // Shown faintly while the text is empty.
    property string placeholder
    property string unit
    property string name
    // From 0 to 1: how much of it is filled, as a slider is.
    property real share: 0
    property color mark: "transparent"
    readonly property alias editing: input.activeFocus

    signal typed(string text)
    // `pixels` is the whole drag so far.
    signal dragged(real pixels)
    signal dragEnded

    function nudge(pixels: real): void {
        input.commit();
        dragged(pixels);
        dragEnded();
        input.selectAll();
    }

    implicitHeight: Theme.controlHeight

    TextBox {
        id: input
        anchors.fill: parent
        value: box.text
        opacity: activeFocus ? 1 : 0
        Accessible.name: box.name
        onTyped: text => box.typed(text)
        Keys.onUpPressed: box.nudge(2)
        Keys.onDownPressed: box.nudge(-2)
    }

    Well {
        anchors.fill: parent
        visible: !box.editing
        hovered: area.containsMouse

        Rectangle {
            x: 1
            y: 1
            width: Math.round((parent.width - 2) * Math.min(box.share, 1))
            height: parent.height - 2
            visible: width > 0
            radius: Theme.radius - 1
            color: area.pressed ? Theme.accentWash : Theme.line
        }
        Rectangle {
            y: Theme.radius
            width: 2
            height: parent.height - 2 * y
            color: box.mark
        }
        Label {
            id: number
            anchors.fill: parent
            anchors.leftMargin: 2 * Theme.space
            text: box.text || box.placeholder
            color: box.text ? Theme.text : Theme.faintText
        }
        Label {
            anchors.right: parent.right
            anchors.rightMargin: 1.5 * Theme.space
            height: parent.height
            visible: x > number.x + number.implicitWidth + 2
            text: box.unit
            font: Theme.small
            color: Theme.faintText
        }
    }

    MouseArea {
        id: area

        property real pressX
        property bool moved

        anchors.fill: parent
        visible: !box.editing
        hoverEnabled: true
        preventStealing: true
        cursorShape: Qt.SizeHorCursor

        onPressed: mouse => {
            forceActiveFocus();
            pressX = mouse.x;
            moved = false;
        }
        onPositionChanged: mouse => {
            moved = pressed && (moved || Math.abs(mouse.x - pressX) > 3);
            if (moved)
                box.dragged((mouse.x - pressX) * (mouse.modifiers & Qt.ShiftModifier ? 0.1 : 1));
        }
        onReleased: moved ? box.dragEnded() : input.forceActiveFocus()
        onCanceled: box.dragEnded()
    }
}
