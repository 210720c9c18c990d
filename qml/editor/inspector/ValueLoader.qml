import QtQuick
import Covey.Editor

// The editor that the row's type of field calls for.
Loader {
    required property InspectorRow row

    objectName: "edit " + row.path
    Component.onCompleted: if (row.editor) setSource(row.editor, { row: row })
}
