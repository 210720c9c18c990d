#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/sim/members.h"

namespace covey {

/// The running state of one entity's members. All its arrays go by slot, and slots change every tick.
struct Flock {
    Members now;
    Members before;                    ///< At the start of the last tick.
    std::vector<std::uint32_t> index;  ///< Which member is in the slot.
    std::vector<std::uint8_t> jumped;  ///< Whether it got from `before` to `now` without passing between them.
    std::size_t leaderSlot = 0;        ///< Where member 0 is.

    std::size_t count() const { return index.size(); }
};

}  // namespace covey
