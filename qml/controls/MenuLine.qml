import QtQuick
import QtQuick.Templates as T

T.MenuSeparator {
    implicitHeight: 2 * Theme.space + 1
    padding: Theme.space

    contentItem: Rectangle {
        color: Theme.line
    }
}
