#pragma once

#include <memory>

#include <QtQml/qqmlregistration.h>
#include <QElapsedTimer>
#include <QSettings>

#include "core/audio/mixer.h"

namespace covey {

class AudioOutput;

/// Live sound, and the user's volumes, which the editor and the player share. No device is opened until there is
/// something to hear. While there is, it looks for a device once a second, if it has none or has lost it.
class AudioController : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(double master MEMBER master_ NOTIFY volumesChanged)
    Q_PROPERTY(double effects MEMBER effects_ NOTIFY volumesChanged)
    Q_PROPERTY(double music MEMBER music_ NOTIFY volumesChanged)
    Q_PROPERTY(bool muted MEMBER isMuted_ NOTIFY volumesChanged)
    /// Whether it has looked for a device, and found none.
    Q_PROPERTY(bool lacksDevice MEMBER lacksDevice_ NOTIFY deviceChanged)

public:
    explicit AudioController(std::shared_ptr<AssetStore> assets);
    ~AudioController() override;

    /// An empty set of voices fades all out.
    void play(const ActiveVoices& voices);
    /// One note of the sound; see `audition`.
    void hear(const std::shared_ptr<const Sound>& sound, std::size_t cue);
    const ActiveVoices& voices() const { return voices_; }
    Volumes volumes() const { return {isMuted_ ? 0 : float(master_), float(effects_), float(music_)}; }

signals:
    void volumesChanged();
    void deviceChanged();

private:
    void lookForDevice();

    QSettings settings_{"Covey", "sound"};
    double master_ = settings_.value("master", 1).toDouble();
    double effects_ = settings_.value("effects", 1).toDouble();
    double music_ = settings_.value("music", 1).toDouble();
    bool isMuted_ = settings_.value("muted").toBool();
    bool lacksDevice_ = false;
    QElapsedTimer sinceLook_;
    ActiveVoices voices_;
    std::uint64_t auditions_ = 0;
    std::shared_ptr<AssetStore> assets_;
    std::unique_ptr<AudioOutput> output_;
};

}  // namespace covey
