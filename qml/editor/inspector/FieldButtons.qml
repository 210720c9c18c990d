pragma ComponentBehavior: Bound
import QtQuick
import Covey.Controls
import Covey.Editor

// The small buttons between a row's label and its editor. Most show only under the pointer or the focus.
Row {
    id: buttons

    required property InspectorRow row
    required property bool lit

    component Small: RowButton {
        property bool stays

        implicitWidth: 4.5 * Theme.space
        opacity: hovered || visualFocus || stays ? 1 : buttons.lit ? 0.6 : 0
    }

    HearButton {
        implicitWidth: 4.5 * Theme.space
        row: buttons.row
    }
    Small {
        objectName: "apply " + buttons.row.path
        visible: buttons.row.overrides
        iconName: "up"
        text: qsTr("Apply to the template")
        onClicked: buttons.row.applyOverride()
    }
    Small {
        objectName: "mute " + buttons.row.path
        visible: buttons.row.canMute
        stays: buttons.row.muted
        iconName: "mute"
        text: buttons.row.muted ? qsTr("Unmute") : qsTr("Mute")
        onClicked: buttons.row.toggleMute()
    }
    Small {
        objectName: "pick " + buttons.row.path
        visible: buttons.row.pickable
        opacity: hovered || visualFocus ? 1 : 0.6
        iconName: "eyedropper"
        text: qsTr("Pick in the viewport")
        onClicked: buttons.row.pick()
    }
    Small {
        objectName: "key " + buttons.row.path
        visible: buttons.row.keying > 0
        stays: buttons.row.keying > 1
        iconName: ["", "key", "animated", "keyed"][buttons.row.keying]
        text: buttons.row.keying === 3 ? qsTr("Remove the key at this time") : qsTr("Add a key at this time")
        onClicked: buttons.row.toggleKey()
    }
}
