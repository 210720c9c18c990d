#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>
#include "core/base/math/vec.h"
#include "core/scene/components/sound.h"

namespace covey {

inline constexpr int sampleRate = 48000;
/// The most notes that sound at once.
inline constexpr std::size_t voiceLimit = 32;

struct Note {
    std::uint64_t serial = 0;  ///< The same for as long as it sounds, and above 0.
    std::shared_ptr<const Sound> sound;
    int key = 60;
    int velocity = 100;
    float seconds = 0;  ///< For which the key is down; with 0, until it `isReleased`.
    bool isReleased = false;
    Vec2 gain{0};  ///< Left and right.
    float bend = 0;
    float expression = 1;
};

struct MusicPart {
    std::string entity;
    std::string file;
    bool loops = true;
    float gain = 0;
};

/// All that sounds at one moment. It is whole, so a mixer that misses one loses nothing.
struct ActiveVoices {
    std::uint64_t run = 0;  ///< Changes when time jumps.
    double time = 0;
    std::vector<Note> notes;
    std::vector<MusicPart> music;
};

}  // namespace covey
