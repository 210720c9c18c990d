#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/workers.h"
#include "core/sim/spatial/point_tree.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// The messages that arrive in one tick, sorted so that a member need not read them all.
class Mailbox {
public:
    void sort(std::span<const Message> messages, Workers& workers);
    /// The message with this event that reaches the member, or null. One addressed to it comes before the nearest call.
    const Message* find(std::uint64_t event, MemberId member, Vec3 position) const;

private:
    /// Messages with one event and one radius. A point's slot is its message's position.
    struct Channel {
        std::uint64_t event = 0;
        float radius = 0;
        PointTree senders;
    };

    std::vector<Message> messages_;  ///< By event, radius, recipient and sender.
    std::vector<Channel> channels_;  ///< Beyond `channelCount_` they only keep their memory.
    std::size_t channelCount_ = 0;
};

}  // namespace covey
