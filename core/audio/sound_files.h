#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "core/assets/file_cache.h"

namespace covey {

struct ResolvedScene;
struct Sound;

/// Of a sample or a track: ten minutes at 48 kHz.
inline constexpr std::int64_t mostAudioFrames = 28'800'000;

struct Audio {
    int rate = 0;
    std::vector<std::int16_t> left;
    std::vector<std::int16_t> right;  ///< Empty if it is mono.
};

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

Loaded<Audio> audioFile(const std::string& path);
/// Replaces the bank that the build named. Call it before any thread starts.
void setDefaultBank(const std::string& path);
/// The path of the SoundFont that a sound's `bank` means.
std::string bankPath(const std::string& written);
Loaded<Bank> bankFile(const std::string& written);

/// A warning for each sample, bank, preset and track that cannot be played.
Problems missingSounds(const ResolvedScene& scene);

}  // namespace covey
