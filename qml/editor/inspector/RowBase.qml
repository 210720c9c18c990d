import QtQuick
import Covey.Controls
import Covey.Editor

// What all of the inspector's rows share: their columns.
Item {
    required property InspectorRow row
    required property InspectorPanel panel
    readonly property real labelX: (4 + 3 * row.depth) * Theme.space
    readonly property real editorX: Math.round(width * 0.44)
    readonly property real buttonX: width - 8 * Theme.space
}
