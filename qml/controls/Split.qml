import QtQuick
import QtQuick.Templates as T

T.SplitView {
    handle: Rectangle {
        id: handle
        implicitWidth: 3
        implicitHeight: 3
        color: handle.T.SplitHandle.hovered || handle.T.SplitHandle.pressed ? Theme.line : Theme.sunken
    }
}
