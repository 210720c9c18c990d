#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/base/math/vec.h"

namespace covey {

struct ResolvedScene;
struct Sound;

/// Of a sample or a track: ten minutes at 48 kHz.
inline constexpr std::int64_t mostAudioFrames = 28'800'000;

/// A recording, with any surround channels mixed down.
struct Audio {
    int rate = 0;  ///< Hz.
    std::vector<std::int16_t> left;
    std::vector<std::int16_t> right;  ///< Empty if it is mono.

    /// Left and right, from -1 to 1. Outside the recording it is silent.
    Vec2 at(std::int64_t frame) const {
        if (frame < 0 || frame >= std::ssize(left)) return Vec2(0);
        return Vec2(left[frame], (right.empty() ? left : right)[frame]) / 32768.F;
    }
};

/// As 16 bits hold it. A loud one is clipped.
std::int16_t quantized(float sample);

struct Bank {
    struct Preset {
        std::string name;
        int bank = 0;
        int program = 0;
    };

    std::vector<Preset> presets;

    /// In any case of letters; null if there is none.
    const Preset* find(std::string_view name) const;
};

Loaded<Audio> audioFile(AssetStore& assets, const std::string& path);
/// Replaces the bank that the build named. Call it before any thread starts.
void setDefaultBank(const std::string& path);
/// The path of the SoundFont that a sound's `bank` means.
std::string bankPath(const std::string& written);
Loaded<Bank> bankFile(AssetStore& assets, const std::string& written);

/// A warning for each sample, bank, preset and track that cannot be played.
Problems missingSounds(const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
