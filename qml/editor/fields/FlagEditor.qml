import QtQuick
import Covey.Controls
import Covey.Editor

Toggle {
    required property InspectorRow row

    on: row.shown
    Accessible.name: row.label
    onClicked: row.flip()
}
