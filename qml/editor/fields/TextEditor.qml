import QtQuick
import Covey.Controls
import Covey.Editor

TextBox {
    id: editor

    required property InspectorRow row

    value: row.shown
    placeholderText: row.mixed ? qsTr("Mixed") : row.placeholder
    rightPadding: row.listsNames ? 6 * Theme.space : leftPadding
    Accessible.name: row.label
    onTyped: text => row.type("", text)

    RowButton {
        objectName: "list " + editor.row.path
        anchors.right: parent.right
        anchors.verticalCenter: parent.verticalCenter
        visible: editor.row.listsNames
        iconName: "list"
        text: qsTr("Choose from a list")
        onClicked: {
            const options = Array.from(editor.row.options(), option => Object.assign({ marked: editor.value.split(", ").includes(option.key) }, option));
            if (options.length > 0)
                names.offer(options);
            else
                editor.forceActiveFocus();
        }
    }
    OptionMenu {
        id: names
        width: editor.width
        onChosen: key => editor.row.choose(key)
    }
}
