import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Covey.Controls
import Covey.Editor
import Covey.Playback

ThemedWindow {
    id: window

    required property Editor backend
    readonly property Preferences preferences: backend.preferences

    function rememberSizes(): void {
        const sizes = { leftWidth: left.width, presetsHeight: presets.height, dockHeight: dock.height, inspectorWidth: inspector.width };
        for (const key in sizes)
            preferences.setNumber(key, sizes[key]);
    }

    // With room for the window's frame.
    width: Math.min(1440, Screen.desktopAvailableWidth)
    height: Math.min(900, Screen.desktopAvailableHeight - 40)
    minimumWidth: 1100
    minimumHeight: 600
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

    Connections {
        target: allCommands.entity

        function onRenameRequested(): void {
            Qt.callLater(outliner.rename); // qmllint disable
        }
        function onPresetRequested(): void {
            viewportPanel.savePreset();
        }
    }

    ExportOptions {
        editor: window.backend
    }

    ExportProgress {
        exporter: window.backend.exports.exporter
    }

    ExportProgress {
        exporter: window.backend.takeLock.exporter
    }

    TakesDialog {
        sheet: window.backend.takes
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
            onResizingChanged: window.rememberSizes()

            Split {
                id: left
                T.SplitView.preferredWidth: window.preferences.number("leftWidth", 220)
                T.SplitView.minimumWidth: 150
                orientation: Qt.Vertical
                onResizingChanged: window.rememberSizes()

                OutlinerPanel {
                    id: outliner
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 120
                    commands: allCommands
                    viewport: viewportPanel
                }
                PresetPanel {
                    id: presets
                    T.SplitView.preferredHeight: window.preferences.number("presetsHeight", window.height > 800 ? 432 : 300)
                    T.SplitView.minimumHeight: Theme.barHeight
                    editor: window.backend
                    viewport: viewportPanel
                }
            }
            Split {
                T.SplitView.fillWidth: true
                T.SplitView.minimumWidth: 560
                orientation: Qt.Vertical
                onResizingChanged: window.rememberSizes()

                ViewportPanel {
                    id: viewportPanel
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 300
                    commands: allCommands
                }
                Dock {
                    id: dock
                    T.SplitView.preferredHeight: window.preferences.number("dockHeight", 120)
                    T.SplitView.minimumHeight: wantedHeight
                    commands: allCommands
                }
            }
            InspectorPanel {
                id: inspector
                T.SplitView.preferredWidth: window.preferences.number("inspectorWidth", 340)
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
