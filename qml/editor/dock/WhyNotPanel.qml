import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

// The selected member's numbers, the ways out of its state, and its rules, side by side.
Item {
    id: panel

    required property Editor editor
    readonly property WhyNot whyNot: editor.whyNot

    RowLayout {
        anchors.fill: parent
        visible: panel.whyNot.title !== ""
        spacing: Theme.space

        WhyNotList {
            objectName: "numbers"
            Layout.preferredWidth: 2.4
            editor: panel.editor
            title: panel.whyNot.title
            lines: panel.visible ? panel.whyNot.numbers : []
        }
        WhyNotList {
            objectName: "exits"
            Layout.preferredWidth: 3.5
            visible: lines.length > 0
            editor: panel.editor
            title: qsTr("Ways out")
            lines: panel.visible ? panel.whyNot.exits : []
        }
        WhyNotList {
            objectName: "rules"
            Layout.preferredWidth: 3.5
            visible: lines.length > 0
            editor: panel.editor
            title: qsTr("Rules")
            lines: panel.visible ? panel.whyNot.rules : []
        }
    }

    EmptyNote {
        visible: panel.whyNot.title === ""
        text: qsTr("Select a member that has states or rules, to see what it is about to decide. A scene of over 20,000 has to be paused.")
    }
}
