import QtQuick
import QtQuick.Templates as T
import Covey.Controls

T.ApplicationWindow {
    id: window

    required property Prompt prompt
    // The program styles its file dialogs from this.
    readonly property QtObject theme: Theme

    color: Theme.sunken
    font: Theme.body

    PromptDialog {
        prompt: window.prompt
        // A prompt that is waiting at the start opens last, so that it keeps the focus.
        visible: prompt.open && window.visible
    }
}
