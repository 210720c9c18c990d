import QtQuick
import QtQuick.Shapes
import Covey.Controls
import Covey.Editor

// A counter or a fact of the selected member over time, under the ruler.
Item {
    id: lane

    required property Editor editor
    required property Ruler ruler
    readonly property DebugOverlay overlay: editor.viewport.debugOverlay
    readonly property ValuePlot plot: editor.plot

    objectName: "plot"
    implicitHeight: 14 * Theme.space
    visible: overlay.plotted !== ""

    Label {
        x: 3 * Theme.space
        width: remove.x - x
        height: Theme.controlHeight
        text: lane.overlay.plotted
        font: Theme.strong
    }
    Label {
        objectName: "plotted range"
        x: 3 * Theme.space
        y: Theme.controlHeight
        width: lane.ruler.x - x
        text: qsTr("%1 to %2").arg(Number(lane.plot.least.toPrecision(3))).arg(Number(lane.plot.most.toPrecision(3)))
        font: Theme.small
        color: Theme.faintText
    }
    IconButton {
        id: remove
        objectName: "close plot"
        x: lane.ruler.x - width
        implicitHeight: Theme.controlHeight
        iconName: "remove"
        text: qsTr("Close the plot")
        tip: text
        onClicked: lane.overlay.plotted = ""
    }
    Rectangle {
        x: lane.ruler.x + Theme.space
        width: lane.ruler.width - 2 * Theme.space
        height: parent.height
        radius: Theme.radius
        color: Theme.sunken
        clip: true
        layer.enabled: lane.visible
        layer.samples: 4

        Rectangle {
            x: lane.ruler.placeOf(lane.editor.playback.time) - Theme.space - 0.5
            width: 1
            height: parent.height
            color: Theme.volumeGuide
        }
        Shape {
            id: curve
            x: lane.ruler.inset - Theme.space
            y: Theme.space
            width: lane.ruler.width - 2 * lane.ruler.inset
            height: parent.height - 2 * Theme.space

            ShapePath {
                strokeColor: Theme.triggerGuide
                strokeWidth: 1.5
                fillColor: "transparent"

                PathMultiline {
                    paths: lane.visible && lane.plot.revision > 0 ? lane.plot.curves(lane.ruler.start, lane.ruler.span, Qt.size(curve.width, curve.height)) : []
                }
            }
        }
    }
}
