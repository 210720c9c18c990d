import QtQuick
import QtQuick.Templates as T

// Something the user can do from a menu, a button or a key.
T.Action {
    property string iconName
    // Whether what it switches is on.
    property bool marked
    readonly property string keys: keyName.nativeText

    // Only spells the shortcut as this platform does.
    readonly property Shortcut keyName: Shortcut {
        enabled: false
    }

    Component.onCompleted: keyName.sequence = shortcut
}
