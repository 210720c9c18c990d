import QtQuick

// Always plain text, so that a user's name is never read as markup.
Text {
    color: Theme.text
    font: Theme.body
    textFormat: Text.PlainText
    elide: Text.ElideRight
    verticalAlignment: Text.AlignVCenter
}
