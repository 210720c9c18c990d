pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

Rectangle {
    id: panel

    required property Editor editor

    function selectBeside(rows: int): void {
        editor.selection.select(editor.outliner.entityAt(editor.outliner.rowOf(editor.selection.entity) + rows));
    }

    color: Theme.panel

    Connections {
        target: panel.editor.selection

        function onChanged(): void {
            list.positionViewAtIndex(panel.editor.outliner.rowOf(panel.editor.selection.entity), ListView.Contain);
        }
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        PanelTitle {
            Layout.preferredHeight: Theme.barHeight
            text: qsTr("Outliner")
        }

        ListView {
            id: list
            Layout.fillWidth: true
            Layout.fillHeight: true
            model: panel.editor.outliner
            clip: true
            boundsBehavior: Flickable.StopAtBounds
            activeFocusOnTab: true
            keyNavigationEnabled: false
            currentIndex: -1
            Accessible.role: Accessible.List
            Accessible.name: qsTr("Outliner")
            Keys.onUpPressed: panel.selectBeside(-1)
            Keys.onDownPressed: panel.selectBeside(1)
            T.ScrollBar.vertical: ScrollBar {}

            delegate: MouseArea {
                id: row

                required property string entity
                required property string label
                required property string iconName
                required property int depth
                required property string members
                readonly property bool selected: entity === panel.editor.selection.entity

                objectName: "outliner " + label
                width: list.width
                height: Theme.controlHeight + 2
                hoverEnabled: true
                Accessible.role: Accessible.ListItem
                Accessible.name: label

                onPressed: {
                    const pressedEntity = entity;
                    list.forceActiveFocus();
                    panel.editor.selection.select(pressedEntity);
                }
                onDoubleClicked: panel.editor.viewport.frameSelection()

                Rectangle {
                    anchors.fill: parent
                    anchors.leftMargin: Theme.space
                    anchors.rightMargin: Theme.space
                    radius: Theme.radius
                    color: row.selected ? Theme.accentWash : row.containsMouse ? Theme.hover : "transparent"
                }

                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: (3 + 3 * Math.min(row.depth, 6)) * Theme.space
                    anchors.rightMargin: 3 * Theme.space
                    spacing: 2 * Theme.space

                    Icon {
                        name: row.iconName
                    }
                    Label {
                        Layout.fillWidth: true
                        text: row.label
                    }
                    Label {
                        text: row.members
                        font: Theme.small
                        color: Theme.mutedText
                    }
                }
            }
        }

        ProblemList {
            Layout.fillWidth: true
            Layout.preferredHeight: Math.min(implicitHeight, panel.height / 2.5)
            visible: panel.editor.warnings.length > 0
            editor: panel.editor
        }
    }
}
