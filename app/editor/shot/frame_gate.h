#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVariant>

namespace covey {

class AssetStore;
class Document;
class PlaybackController;

/// What the viewport shows of the camera that it looks through, beside its gate.
class FrameGate : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// The camera's name, its lens, and the frame's size and rate.
    Q_PROPERTY(QString caption MEMBER caption_ NOTIFY captionChanged)
    /// The QImage that is behind the scene. It is null if there is none.
    Q_PROPERTY(QVariant background MEMBER background_ NOTIFY backgroundChanged)

public:
    FrameGate(const Document& document, PlaybackController& playback);

    /// Looks through the scene's camera, or stops looking through one. False if the scene has none.
    bool toggle();

signals:
    void captionChanged();
    void backgroundChanged();

private:
    void update();
    void showBackground(AssetStore& assets, const std::string& path);

    PlaybackController* playback_;
    QString caption_;
    QVariant background_;
    std::optional<std::string> backgroundPath_;  ///< Nothing if it is to be read again.
};

}  // namespace covey
