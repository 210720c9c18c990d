#pragma once

#include <span>

#include "core/audio/mixer.h"
#include "core/audio/voice_allocator.h"

struct sf_private_tag;

namespace covey {

/// The sound of a run, tick by tick, as the player's camera hears it.
class Soundtrack {
public:
    explicit Soundtrack(std::shared_ptr<AssetStore> assets, EntityFilter only = {})
        : voiceAllocator_(std::move(only)), mixer_(std::move(assets)) {}

    /// Call with each tick from 0 on. The frames are those up to the next tick, and last until the next call.
    std::span<const Vec2> follow(const World& world);

private:
    VoiceAllocator voiceAllocator_;
    Mixer mixer_;
    std::optional<AffineTransform> home_;  ///< Of the camera, if the scene has none.
    std::vector<Vec2> frames_;
};

/// Fades the end of a loop's second round into the end of its first, which is what came before the second's start. The
/// second round can then be played over and over without a click.
class LoopSplice {
public:
    /// Unless it `isOn`, it changes nothing.
    LoopSplice(const Settings& settings, bool isOn);

    /// Call with each tick's frames. The result lasts until the next call.
    std::span<const Vec2> pass(std::int64_t tick, std::span<const Vec2> frames);

private:
    std::int64_t period_;
    std::int64_t fadeTicks_;
    std::vector<Vec2> firstEnd_;
    std::size_t framesLeft_ = 0;  ///< Of the second round's fade.
    std::vector<Vec2> frames_;
};

/// Writes 16-bit stereo to an open file, which it leaves open.
class WavWriter {
public:
    /// The format holds 4 GiB.
    static constexpr double longestSeconds = 6 * 3600;

    explicit WavWriter(int descriptor);
    /// Each returns false once anything has failed.
    bool write(std::span<const Vec2> frames);
    bool finish();

private:
    std::shared_ptr<sf_private_tag> file_;
    bool isSound_;
};

}  // namespace covey
