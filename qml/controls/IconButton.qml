import QtQuick

Button {
    showsText: false
    flat: true
}
