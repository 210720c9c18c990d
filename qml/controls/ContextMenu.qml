import QtQuick

// Offers those of some commands that can be done now.
OptionMenu {
    id: popup

    property var commands: []

    function offerAt(atX: real, atY: real, all: var): void {
        commands = all.filter(command => command.enabled);
        x = atX;
        y = atY;
        offer(commands.map(command => ({ key: command.text, label: command.text, keys: command.keys, marked: command.marked })));
    }

    width: 230
    mostRows: 18
    onChosen: key => commands.find(command => command.text === key).trigger()
}
