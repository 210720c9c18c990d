pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

// The selection's states as boxes. A drag from the dot on one to another adds a transition.
Rectangle {
    id: panel

    required property Editor editor
    readonly property StateGraph graph: editor.stateGraph
    readonly property var boxes: graph.states
    readonly property var counts: visible ? graph.counts : ({})
    readonly property size box: Qt.size(116, 30)
    property int hoveredBox: -1

    function middleOf(index: int): point {
        return index < boxes.length ? Qt.point(boxes[index].x, boxes[index].y) : Qt.point(0, 0);
    }

    function boxAt(at: point): var {
        return boxes.find(one => one.isState && Math.abs(one.x - at.x) < box.width / 2 && Math.abs(one.y - at.y) < box.height / 2);
    }

    // Whether the words of an arrow before this one are in the area.
    function isTaken(area: rect, index: int): bool {
        for (let earlier = 0; earlier < index; ++earlier) {
            const other = arrows.itemAt(earlier) as TransitionArrow;
            if (other && other.showsWords && other.wordsArea.left < area.right && area.left < other.wordsArea.right
                    && other.wordsArea.top < area.bottom && area.top < other.wordsArea.bottom)
                return true;
        }
        return false;
    }

    color: Theme.sunken

    Flickable {
        id: sheet
        anchors.fill: parent
        contentWidth: Math.max(0, ...panel.boxes.map(one => one.x)) + panel.box.width
        contentHeight: Math.max(0, ...panel.boxes.map(one => one.y)) + panel.box.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        layer.enabled: visible
        layer.samples: 4
        T.ScrollBar.vertical: ScrollBar {}
        T.ScrollBar.horizontal: ScrollBar {}

        Repeater {
            id: arrows
            model: panel.graph.transitions.length

            TransitionArrow {
                graph: panel.graph
                transition: panel.graph.transitions[index] ?? { from: -1, to: -1, bend: 0, step: "", muted: false, label: "" }
                visible: transition.from >= 0 && transition.to < panel.boxes.length
                from: panel.middleOf(Math.max(transition.from, 0))
                to: panel.middleOf(Math.max(transition.to, 0))
                box: panel.box
                showsWords: (panel.graph.transitions.length <= 4 || isLit) && !panel.isTaken(wordsArea, index)
                isLit: transition.from === panel.hoveredBox || (panel.boxes[panel.hoveredBox]?.groups.includes(panel.boxes[transition.from]?.id) ?? false)
                opacity: transition.muted || (panel.hoveredBox >= 0 && !isLit) ? 0.35 : 1
            }
        }

        Repeater {
            model: panel.boxes.length

            MouseArea {
                id: node

                required property int index
                readonly property var shown: panel.boxes[index] ?? { id: "", label: "", isState: false, groups: [], x: 0, y: 0 }
                readonly property int count: panel.counts[shown.id] ?? 0
                property point grip
                property bool moved

                objectName: "state " + shown.id
                x: shown.x - width / 2
                y: shown.y - height / 2
                width: panel.box.width
                height: panel.box.height
                acceptedButtons: Qt.LeftButton | Qt.RightButton
                preventStealing: true
                hoverEnabled: true
                Accessible.role: Accessible.Button
                Accessible.name: shown.label

                onEntered: panel.hoveredBox = index
                onExited: if (panel.hoveredBox === index) panel.hoveredBox = -1
                onPressed: mouse => {
                    grip = Qt.point(mouse.x, mouse.y);
                    moved = false;
                }
                onPositionChanged: mouse => {
                    moved = pressed && (moved || Math.hypot(mouse.x - grip.x, mouse.y - grip.y) > 4);
                    if (moved)
                        panel.graph.moveState(shown.id, Qt.point(shown.x + mouse.x - grip.x, shown.y + mouse.y - grip.y));
                }
                onReleased: mouse => {
                    if (moved || !shown.isState)
                        return;
                    if (mouse.button === Qt.LeftButton)
                        panel.graph.show("states." + shown.id);
                    else
                        removal.offer([{ key: "remove", label: qsTr("Remove state") }]);
                }

                Card {
                    anchors.fill: parent
                    color: node.shown.isState ? Theme.raised : Theme.sunken
                    border.color: node.shown.groups.includes(panel.boxes[panel.hoveredBox]?.id) ? Theme.triggerGuide : node.count > 0 ? Theme.accent : Theme.line
                }
                Icon {
                    id: first
                    x: 1.5 * Theme.space
                    anchors.verticalCenter: parent.verticalCenter
                    visible: node.index === 0
                    name: "play"
                    size: 12
                }
                Label {
                    x: first.visible ? 5.5 * Theme.space : 3 * Theme.space
                    width: count.x - x - Theme.space
                    height: node.shown.groups.length > 0 ? 0.65 * parent.height : parent.height
                    text: node.shown.label
                    color: node.shown.isState ? Theme.text : Theme.faintText

                    Label {
                        y: parent.height - Theme.space
                        width: parent.width
                        text: node.shown.groups.join(" ")
                        font: Theme.small
                        color: Theme.faintText
                    }
                }
                Label {
                    id: count
                    objectName: "count " + node.shown.id
                    anchors.right: parent.right
                    anchors.rightMargin: 3 * Theme.space
                    height: parent.height
                    text: node.count > 0 ? String(node.count) : ""
                    font: Theme.strong
                    color: Theme.accent
                }
                MouseArea {
                    id: port
                    objectName: "port " + node.shown.id
                    anchors.horizontalCenter: parent.horizontalCenter
                    anchors.verticalCenter: parent.bottom
                    width: 18
                    height: 16
                    preventStealing: true
                    hoverEnabled: true
                    cursorShape: Qt.CrossCursor
                    onReleased: mouse => {
                        const target = panel.boxAt(mapToItem(node.parent, mouse.x, mouse.y));
                        if (target && !contains(Qt.point(mouse.x, mouse.y)))
                            panel.graph.addTransition(node.shown.id, target.id);
                    }

                    Rectangle {
                        x: parent.width / 2
                        y: parent.height / 2 - 1
                        width: port.pressed ? Math.hypot(port.mouseX - x, port.mouseY - y) : 0
                        height: 2
                        transformOrigin: Item.Left
                        rotation: Math.atan2(port.mouseY - y, port.mouseX - x) * 180 / Math.PI
                        color: Theme.accent
                    }
                    Rectangle {
                        anchors.centerIn: parent
                        width: 9
                        height: 9
                        radius: 4.5
                        color: port.containsMouse || port.pressed ? Theme.accent : Theme.faintText
                    }
                    Tip {
                        text: qsTr("Drag to another state to add a transition.")
                        visible: port.containsMouse && !port.pressed
                    }
                }
                OptionMenu {
                    id: removal
                    width: 170
                    onChosen: Qt.callLater(panel.graph.remove, "states." + node.shown.id)
                }
            }
        }
    }

    EmptyNote {
        visible: panel.boxes.length === 0
        text: adder.enabled ? qsTr("States let each member change how it behaves.") : qsTr("Select an agent, a flock, a door or an alarm to see its states.")
    }
    Button {
        objectName: "arrange states"
        anchors.right: adder.left
        anchors.top: adder.top
        anchors.rightMargin: Theme.space
        implicitHeight: Theme.controlHeight
        visible: panel.boxes.length > 2
        text: qsTr("Arrange")
        tip: qsTr("Lays the boxes out so that the arrows are short and cross little.")
        onClicked: panel.graph.arrange()
    }
    Button {
        id: adder
        objectName: "add state"
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: 2 * Theme.space
        implicitHeight: Theme.controlHeight
        enabled: Array.from(panel.editor.actions.traits).includes("one")
        iconName: "add"
        text: qsTr("Add state")
        onClicked: panel.graph.addState()
    }
}
