import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor

ThemedWindow {
    id: window

    required property Editor backend

    width: Math.min(1440, Screen.desktopAvailableWidth)
    height: Math.min(900, Screen.desktopAvailableHeight)
    minimumWidth: 1040
    minimumHeight: 560
    title: qsTr("%1 – Covey").arg(backend.document.name + (backend.document.modified ? "*" : ""))
    prompt: backend.prompt

    onClosing: close => close.accepted = allCommands.settled().mayClose()

    Connections {
        target: window.backend.files

        function onReadyToClose(): void {
            window.close();
        }
    }

    Commands {
        id: allCommands
        editor: window.backend
        onQuitRequested: window.close()
        onSettleRequested: {
            viewportPanel.forceActiveFocus();
            editor.viewport.finish();
        }
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 1

        EditorMenus {
            Layout.fillWidth: true
            commands: allCommands
        }

        Split {
            Layout.fillWidth: true
            Layout.fillHeight: true

            Split {
                T.SplitView.preferredWidth: 220
                T.SplitView.minimumWidth: 150
                orientation: Qt.Vertical

                OutlinerPanel {
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 120
                    editor: window.backend
                }
                PresetPanel {
                    T.SplitView.preferredHeight: 300
                    T.SplitView.minimumHeight: Theme.barHeight
                    editor: window.backend
                    viewport: viewportPanel.view
                }
            }
            ViewportPanel {
                id: viewportPanel
                T.SplitView.fillWidth: true
                T.SplitView.minimumWidth: 560
                commands: allCommands
                focus: true
            }
            InspectorPanel {
                T.SplitView.preferredWidth: 340
                T.SplitView.minimumWidth: 310
                editor: window.backend
            }
        }

        StatusBar {
            Layout.fillWidth: true
            editor: window.backend
        }
    }
}
