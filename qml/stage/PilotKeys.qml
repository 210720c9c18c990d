import QtQuick
import Covey.Stage

// While it has the focus, the scene's controllers get the keys that they use, ahead of any shortcut.
Item {
    id: keys

    required property Pilot pilot

    Keys.onShortcutOverride: event => event.accepted = pilot.takes(event.key, event.modifiers)
    Keys.onPressed: event => event.accepted = pilot.press(event.key, event.modifiers)
    Keys.onReleased: event => event.accepted = !event.isAutoRepeat && pilot.release(event.key)
    // A key that goes up elsewhere would stay down for ever.
    onActiveFocusChanged: activeFocus ? pilot.takeOver() : pilot.letGo()
    // Not `focus: true`, because a View3D takes the focus as it is made.
    Component.onCompleted: forceActiveFocus()

    Connections {
        target: keys.pilot

        function onDrivingChanged(): void {
            if (keys.pilot.driving)
                keys.forceActiveFocus();
        }
    }
}
