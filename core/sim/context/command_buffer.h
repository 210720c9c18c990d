#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/sim/world/world_state.h"

namespace covey {

/// What the members of one batch did that reaches beyond their own slots. It is carried out once all have moved.
struct CommandBuffer {
    struct Burst {
        std::size_t emitter;
        std::size_t slot;
        int count;
    };
    struct Birth {
        std::size_t flock;
        std::size_t parentSlot;
    };
    struct Leaving {
        std::size_t slot;
        std::optional<std::int64_t> ticksAway;  ///< Nothing if it is for good.
        bool returnsAnywhere = false;           ///< At a new random place in its spawner.
    };

    std::size_t flock = 0;         ///< Whose slots these are.
    bool needsRemainders = false;  ///< Whether one of them is far from the origin.
    std::vector<Event> events;
    std::vector<Message> messages;
    std::vector<std::pair<MemberId, std::uint64_t>> heeded;  ///< Who has taken a transition on which event.
    std::vector<Burst> bursts;
    std::vector<Birth> births;
    std::vector<Leaving> leavings;

    void restart(std::size_t flockIndex) {
        flock = flockIndex;
        needsRemainders = false;
        events.clear();
        messages.clear();
        heeded.clear();
        bursts.clear();
        births.clear();
        leavings.clear();
    }
};

}  // namespace covey
