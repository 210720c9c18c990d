#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/hash.h"

namespace covey {

/// What a member's model is to play. The simulation knows no model, so it gives a name or a way of moving.
struct ClipCue {
    enum class Pace : std::uint32_t {  // NOLINT(performance-enum-size): a column has no padding.
        Named,                         ///< It has a name, and is not on a perch.
        Perched,
        Still,
        Walking,
        Running,
    };

    /// 0 for no name.
    static std::uint32_t keyOfName(std::string_view clip) {
        return clip.empty() ? 0 : std::uint32_t(Hash().addText(clip).value()) | 1U;
    }

    std::uint32_t name = 0;
    Pace pace = Pace::Still;
    std::uint32_t hasClipSpeed = 0;  ///< 1 if the scene says how fast the clip goes.

    bool operator==(const ClipCue&) const = default;

    void listParts(auto& part) {
        part("name", name);
        part("pace", pace, Pace::Running);
        part("hasClipSpeed", hasClipSpeed);
    }
};

/// A member's clip, and the one that it is fading from.
struct ClipFade {
    static constexpr float seconds = 0.2F;

    ClipCue to;
    ClipCue from;
    float share = 1;                            ///< Of `to`, from 0 to 1.
    ClipCue::Pace pace = ClipCue::Pace::Still;  ///< That of its speed as the fade began, even if its clip has a name.

    void listParts(auto& part) {
        part("to", to);
        part("from", from);
        part("share", share);
        part("pace", pace, ClipCue::Pace::Running);
    }
};

}  // namespace covey
