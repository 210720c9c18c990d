pragma Singleton
import QtQuick

QtObject {
    // The Tip that was opened last.
    property QtObject openTip: null
    // The OptionMenu that is open.
    property QtObject openList: null

    // Surfaces, from the deepest up.
    readonly property color sunken: "#15171c"
    readonly property color panel: "#1e2128"
    readonly property color raised: "#2a2e37"
    readonly property color hover: "#14ffffff"
    readonly property color line: "#383d49"
    readonly property color glass: "#e61e2128"
    readonly property color veil: "#99000000"

    readonly property color text: "#e6e9ef"
    readonly property color mutedText: "#a3aab8"
    readonly property color faintText: "#707888"

    readonly property color accent: "#ffab4a"
    readonly property color accentWash: "#38ffab4a"
    readonly property color warning: "#f2c14e"
    readonly property color error: "#ff7b72"
    readonly property color success: "#7ccf6a"
    readonly property color axisX: "#f0626e"
    readonly property color axisY: "#7ccf6a"
    readonly property color axisZ: "#5c9dff"
    readonly property color quietGuide: "#99c9d3e8"
    readonly property color volumeGuide: "#99ffab4a"
    readonly property color triggerGuide: "#cc6fd3ff"
    readonly property color faintGuide: "#48c9d3e8"
    readonly property color predictionGuide: "#b38ff0c8"
    readonly property color linkGuide: "#e6c9a0ff"
    readonly property color costlyGuide: "#e6f2e14e"
    readonly property color barredGuide: "#e6ff4d5e"
    // A color for each LineStyle, in order. The last seven tell goals apart.
    readonly property var lineColors: [quietGuide, accent, volumeGuide, faintGuide, text, triggerGuide, predictionGuide, axisX, axisY, axisZ,
        linkGuide, costlyGuide, barredGuide, "#ff7b72", "#7cd0ff", "#9be36f", "#ffd45e", "#d2a0ff", "#ff9ed2", "#6fe8d8"]
    // For 0 to 5 walkers on a square meter.
    readonly property var densityColors: ["#2b50e0", "#1fb8d8", "#3fce5a", "#f5dc32", "#f78a1e", "#e01e2e"]

    readonly property font small: Qt.font({ family: "Inter", pixelSize: 11 })
    readonly property font body: Qt.font({ family: "Inter", pixelSize: 12 })
    readonly property font strong: Qt.font({ family: "Inter", pixelSize: 12, weight: Font.DemiBold })
    readonly property font title: Qt.font({ family: "Inter", pixelSize: 15, weight: Font.DemiBold })

    // Every gap is a multiple of this.
    readonly property int space: 4
    readonly property int radius: 5
    readonly property int controlHeight: 24
    readonly property int barHeight: 32
}
