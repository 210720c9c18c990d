import QtQuick

// A button that shows one of some { key, label } options, and offers the others.
Button {
    id: button

    required property var options
    required property string current
    property real listWidth: 170

    signal chosen(string key)

    implicitHeight: Theme.controlHeight
    flat: true
    hoverEnabled: !list.visible
    text: options.find(option => option.key === current)?.label ?? ""
    onClicked: list.offer(options)

    OptionMenu {
        id: list
        width: button.listWidth
        currentKey: button.current
        onChosen: key => button.chosen(key)
    }
}
