pragma ComponentBehavior: Bound
import QtQuick

// Checks that show through whatever is laid over them.
Item {
    id: checks

    readonly property real side: height / 2

    clip: true

    Repeater {
        model: checks.side > 0 ? Math.ceil(checks.width / checks.side) : 0

        Rectangle {
            required property int index

            x: index * checks.side
            y: index % 2 * checks.side
            width: checks.side
            height: checks.side
            color: Theme.line
        }
    }
}
