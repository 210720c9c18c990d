import QtQuick
import QtQuick.Templates as T

ListView {
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    // Qt makes the buffer's rows in the background, and warns if the list shrinks meanwhile.
    cacheBuffer: 0
    T.ScrollBar.vertical: ScrollBar {}
}
