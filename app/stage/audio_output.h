#pragma once

#include <QThread>
#include <memory>
#include <mutex>
#include <optional>
#include "core/audio/mixer.h"

namespace covey {

/// The default audio device, fed by a mixer on a thread of its own, so that a slow frame leaves no gap.
class AudioOutput {
public:
    /// Null if there is no device, or Covey was built without Qt Multimedia.
    static std::unique_ptr<AudioOutput> open();
    AudioOutput() = default;
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

    void play(const Chord& chord);
    void setVolumes(Volumes volumes);
    /// For the device's thread.
    void render(std::span<Vec2> frames);

private:
    std::mutex mutex_;
    std::optional<Chord> waiting_;
    Volumes volumes_;
    Mixer mixer_;
    std::unique_ptr<QThread> thread_;
};

}  // namespace covey
