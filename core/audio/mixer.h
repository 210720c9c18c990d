#pragma once

#include <memory>
#include <span>

#include "core/assets/asset_store.h"
#include "core/audio/active_voices.h"

namespace covey {

/// Each is a slider's place, from 0 to 1, and is squared.
struct Volumes {
    float master = 1;
    float effects = 1;
    float music = 1;
};

/// Makes sets of voices into sound, by its own clock. Every change is faded, and a limiter keeps the sum below full
/// scale.
class Mixer {
public:
    explicit Mixer(std::shared_ptr<AssetStore> assets);
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    /// Starts what is new in it, and fades out what is no longer there.
    void play(const ActiveVoices& voices);
    void setVolumes(Volumes volumes);
    /// Left and right, at `sampleRate`. A change is heard within 128 frames.
    void render(std::span<Vec2> frames);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace covey
