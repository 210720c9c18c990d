import QtQuick
import Covey.Controls
import Covey.Editor

Toggle {
    required property InspectorRow row

    on: row.shown
    mixed: row.mixed
    Accessible.name: row.label
    onClicked: row.flip()
}
