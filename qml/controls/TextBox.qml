import QtQuick
import QtQuick.Templates as T

// Shows `value`. Enter, or leaving it, reports what was typed; Esc puts the value back.
T.TextField {
    id: box

    property string value
    property bool edited

    signal typed(string text)

    function commit(): void {
        const wasEdited = edited;
        edited = false;
        if (wasEdited)
            typed(text);
        text = value;
    }

    function leave(): void {
        focus = false;
    }

    implicitHeight: Theme.controlHeight
    leftPadding: 2 * Theme.space
    rightPadding: 2 * Theme.space
    verticalAlignment: TextInput.AlignVCenter
    color: Theme.text
    font: Theme.body
    selectionColor: Theme.accent
    selectedTextColor: Theme.sunken
    selectByMouse: true
    hoverEnabled: true
    autoScroll: activeFocus

    // Keys may change the value in every frame, and typing must still replace what is selected.
    onValueChanged: {
        if (edited)
            return;
        const isAllSelected = activeFocus && selectedText === text;
        text = value;
        if (isAllSelected)
            selectAll();
    }
    onTextEdited: edited = true
    onActiveFocusChanged: activeFocus ? selectAll() : commit()
    // Not onAccepted, after which Qt passes the key on to the dialog that the box is in.
    Keys.onReturnPressed: leave()
    Keys.onEnterPressed: leave()
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
    Keys.onEscapePressed: {
        edited = false;
        leave();
    }

    background: Well {
        focused: box.activeFocus
        hovered: box.hovered
    }

    Label {
        anchors.fill: parent
        anchors.leftMargin: box.leftPadding
        visible: box.text === ""
        text: box.placeholderText
        color: Theme.faintText
    }
}
