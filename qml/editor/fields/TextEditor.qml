import QtQuick
import Covey.Controls
import Covey.Editor

TextBox {
    required property InspectorRow row

    value: row.shown
    placeholderText: row.placeholder
    Accessible.name: row.label
    onTyped: text => row.type("", text)
}
