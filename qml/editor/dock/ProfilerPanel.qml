import QtQuick
import QtQuick.Layouts
import Covey.Controls
import Covey.Editor
import Covey.Playback

// Ticks are timed only while this shows. A click on an entity selects it.
Item {
    id: panel

    required property Editor editor
    readonly property Profiler profiler: editor.playback.profiler

    Binding {
        target: panel.profiler
        property: "on"
        value: panel.visible
    }

    RowLayout {
        anchors.fill: parent
        spacing: 4 * Theme.space

        CostBars {
            rows: panel.profiler.systems
        }
        CostBars {
            rows: panel.profiler.entities
            onChosen: entity => panel.editor.selection.select(entity)
        }
    }

    EmptyNote {
        visible: panel.profiler.systems.length === 0
        text: qsTr("Play or step, to see which systems and entities a tick's time goes into.")
    }
}
