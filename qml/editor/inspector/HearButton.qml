import QtQuick
import Covey.Editor

RowButton {
    required property InspectorRow row

    objectName: "hear " + row.path
    visible: row.audible
    iconName: "sound"
    text: qsTr("Preview the sound")
    onClicked: row.hear()
}
