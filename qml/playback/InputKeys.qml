import QtQuick
import Covey.Playback

// While it has the focus, the scene's controllers get the keys that they use, ahead of any shortcut.
Item {
    id: keys

    required property InputRouter inputRouter

    Keys.onShortcutOverride: event => event.accepted = inputRouter.takes(event.key, event.modifiers)
    Keys.onPressed: event => event.accepted = inputRouter.press(event.key, event.modifiers)
    Keys.onReleased: event => event.accepted = !event.isAutoRepeat && inputRouter.release(event.key)
    // A key that goes up elsewhere would stay down for ever.
    onActiveFocusChanged: activeFocus ? inputRouter.takeOver() : inputRouter.letGo()
    // Not `focus: true`, because a View3D takes the focus as it is made.
    Component.onCompleted: forceActiveFocus()

    Connections {
        target: keys.inputRouter

        function onDrivingChanged(): void {
            if (keys.inputRouter.driving)
                keys.forceActiveFocus();
        }
    }
}
