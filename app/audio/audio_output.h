#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "core/audio/mixer.h"

struct cubeb;
struct cubeb_stream;

namespace covey {

/// The default audio device, fed by a mixer on the device's own thread, so that a slow frame leaves no gap.
/// It uses cubeb. Qt 6.4 never connects again to a sound server that has restarted, and SDL 2.26 crashes on one
/// that has no device.
class AudioOutput {
public:
    /// Null if there is no device. Each call connects afresh.
    static std::unique_ptr<AudioOutput> open(std::shared_ptr<AssetStore> assets);
    explicit AudioOutput(std::shared_ptr<AssetStore> assets) : mixer_(std::move(assets)) {}

    void play(const ActiveVoices& voices);
    void setVolumes(Volumes volumes);
    /// False once the device or its server has gone. It never comes back to this output.
    bool isAlive() const { return !isLost_; }

private:
    /// On the device's thread.
    void render(std::span<Vec2> frames);

    std::mutex mutex_;
    std::optional<ActiveVoices> waiting_;
    Volumes volumes_;
    Mixer mixer_;
    std::atomic<bool> isLost_ = false;
    // Last, so that the device's thread ends first.
    std::shared_ptr<cubeb> context_;
    std::shared_ptr<cubeb_stream> stream_;
};

}  // namespace covey
