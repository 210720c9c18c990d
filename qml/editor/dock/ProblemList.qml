pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor

// The scene's warnings. A click on one shows its field.
ScrollList {
    id: list

    required property Editor editor

    model: editor.warnings

    delegate: ListRow {
        id: problem

        required property var modelData

        objectName: "problem " + modelData.where
        width: list.width
        Accessible.name: modelData.message
        onClicked: list.editor.selection.select(modelData.where)

        contentItem: RowLayout {
            spacing: 2 * Theme.space

            Icon {
                name: "warning"
            }
            Label {
                Layout.preferredWidth: list.width / 3
                text: problem.modelData.where
                elide: Text.ElideMiddle
            }
            Label {
                Layout.fillWidth: true
                text: problem.modelData.message
                color: Theme.mutedText
                wrapMode: Text.Wrap
            }
        }
    }

    EmptyNote {
        parent: list
        visible: list.count === 0
        text: qsTr("There are no problems.")
    }
}
