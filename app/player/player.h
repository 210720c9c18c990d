#pragma once

#include <QTimer>

#include "app/files/asset_watch.h"
#include "app/playback/exporter.h"
#include "app/playback/playback_controller.h"
#include "app/player/osc_link.h"
#include "app/player/slider_model.h"
#include "app/shell/prompt.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

/// The backend of the player's window.
class Player : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The program owns it.")
    Q_PROPERTY(covey::PlaybackController* playback READ playback CONSTANT)
    Q_PROPERTY(covey::Prompt* prompt READ prompt CONSTANT)
    Q_PROPERTY(covey::Exporter* exporter READ exporter CONSTANT)
    Q_PROPERTY(covey::SliderModel* sliders READ sliders CONSTANT)
    Q_PROPERTY(bool kiosk MEMBER isKiosk_ CONSTANT)
    /// Whether OSC can drive it.
    Q_PROPERTY(bool listening READ isListening CONSTANT)
    /// Empty until a scene is open.
    Q_PROPERTY(QString sceneName READ sceneName NOTIFY opened)

public:
    explicit Player(bool isKiosk = false);

    /// Starts playing it. After an error the scene that was open plays on.
    Problems open(const QString& path);
    /// Starts the open scene again with these changes, each of which is PATH=JSON.
    Problems set(const std::vector<std::string>& settings);
    /// Starts the open scene again with the input in this file.
    Problems replay(const QString& inputPath);
    Q_INVOKABLE void saveInput();
    /// Of the run as it was played, by the scene's export settings.
    Q_INVOKABLE void chooseVideo();
    /// Starts a video or a sequence of pictures, by the extension. What is not given comes from the scene's export
    /// settings.
    void record(const QString& path, QSize size = {}, std::optional<double> fps = {}, bool isTransparent = false);
    Q_INVOKABLE void chooseScene();
    Q_INVOKABLE void restart();

    PlaybackController* playback() { return &playback_; }
    Prompt* prompt() { return &prompt_; }
    Exporter* exporter() { return &exporter_; }
    SliderModel* sliders() { return &sliders_; }
    OscLink& osc() { return osc_; }
    bool isListening() const { return osc_.port() != 0; }
    QString sceneName() const;
    UsedFiles usedFiles() const { return scene_.resolved ? movieOrder({}).usedFiles() : UsedFiles(); }

signals:
    void opened();

private:
    Exporter::Order movieOrder(const QString& path) const;

    LoadedScene scene_;  ///< Each scene that is opened shares the assets of the last.
    PlaybackController playback_{Transport::Mode::Showing, scene_.assets};
    Prompt prompt_;
    Exporter exporter_{prompt_};
    SliderModel sliders_{playback_};
    OscLink osc_{playback_};
    bool isKiosk_;
    QString path_;  ///< Absolute.
    QString inputPath_;
    std::vector<std::string> settings_;
    AssetWatch assets_;
    QTimer assetTimer_;
};

}  // namespace covey
