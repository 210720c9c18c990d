import QtQuick

Image {
    property string name
    property int size: 16

    source: name ? "qrc:/covey/icons/" + name + ".svg" : ""
    sourceSize.width: size
    sourceSize.height: size
    fillMode: Image.Pad
    opacity: 0.8
}
