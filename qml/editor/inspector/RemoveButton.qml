import QtQuick
import Covey.Editor

RowButton {
    required property InspectorRow row

    objectName: "remove " + row.path
    visible: row.removable
    iconName: "remove"
    text: qsTr("Remove %1").arg(row.label)
    onClicked: row.remove()
}
