import QtQuick
import Covey.Editor

RowButton {
    required property InspectorRow row

    objectName: "hear " + row.path
    visible: row.audible
    iconName: "sound"
    text: qsTr("Hear it")
    onClicked: row.hear()
}
