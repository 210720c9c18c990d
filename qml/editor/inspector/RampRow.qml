import QtQuick
import QtQuick.Shapes
import Covey.Controls

// A term's truth against its measure, with a dot where the selected member is.
RowBase {
    id: base

    readonly property var ends: row.shown
    readonly property var live: panel.editor.whyNot.terms[row.path.slice(row.path.indexOf(".") + 1)]
    // An end that is "$name" is known only from a member.
    readonly property real from: live?.from ?? (isFinite(Number(ends[0])) ? Number(ends[0]) : 0)
    readonly property real to: live?.to ?? (isFinite(Number(ends[1])) ? Number(ends[1]) : from + 1)
    readonly property real inset: 0.2

    function placeOf(measure: real): real {
        const share = (measure - Math.min(from, to)) / Math.max(Math.abs(to - from), 1e-9);
        return Math.max(4, Math.min((inset + share * (1 - 2 * inset)) * chart.width, chart.width - 4));
    }

    // The member's own number takes the place of a "$name", which would run into the reading.
    function labelOf(written: string, own: real): string {
        return live !== undefined && written.startsWith("$") ? own.toLocaleString(Qt.locale(), "f", 2) : written;
    }

    function heightOf(truth: real): real {
        return 6 + (1 - truth) * (chart.height - 12);
    }

    implicitHeight: chart.height + 4 * Theme.space

    Rectangle {
        id: chart
        objectName: "ramp " + base.row.path
        x: base.labelX
        width: base.buttonX - x - 2
        height: 10 * Theme.space
        radius: Theme.radius
        color: Theme.sunken
        layer.enabled: true
        layer.samples: 4

        Shape {
            ShapePath {
                startX: base.from < base.to ? 0 : chart.width
                startY: base.heightOf(0)
                strokeColor: Theme.mutedText
                strokeWidth: 1.5
                fillColor: "transparent"

                PathLine { x: base.placeOf(base.from); y: base.heightOf(0) }
                PathLine { x: base.placeOf(base.to); y: base.heightOf(1) }
                PathLine { x: base.from < base.to ? chart.width : 0; y: base.heightOf(1) }
            }
        }
        Rectangle {
            objectName: "measure " + base.row.path
            x: base.placeOf(base.live?.measured ?? 0) - width / 2
            y: base.heightOf(base.live?.truth ?? 0) - height / 2
            width: 8
            height: width
            radius: width / 2
            visible: base.live !== undefined
            color: Theme.accent
        }
    }
    Label {
        x: chart.x + base.placeOf(base.from) - width / 2
        anchors.top: chart.bottom
        text: base.labelOf(base.ends[0], base.from)
        font: Theme.small
        color: Theme.faintText
    }
    Label {
        x: chart.x + base.placeOf(base.to) - width / 2
        anchors.top: chart.bottom
        text: base.labelOf(base.ends[1], base.to)
        font: Theme.small
        color: Theme.faintText
    }
    Label {
        objectName: "reading " + base.row.path
        anchors.horizontalCenter: chart.horizontalCenter
        anchors.top: chart.bottom
        text: base.live === undefined ? ""
            : qsTr("%1 %2 → %3").arg(isFinite(base.live.measured) ? base.live.measured.toLocaleString(Qt.locale(), "f", 2) : "∞")
                                .arg(base.row.label).arg(base.live.truth.toLocaleString(Qt.locale(), "f", 2))
        font: Theme.small
        color: Theme.accent
    }
}
