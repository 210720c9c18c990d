#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/workers.h"
#include "core/sim/context/command_buffer.h"
#include "core/sim/spatial/point_tree.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// The messages that arrive in one tick, sorted so that a member need not read them all.
class Mailbox {
public:
    void sort(std::span<const Message> messages, Workers& workers);
    /// The message with this event that reaches the member, or null. The first in line of those that are addressed to
    /// it comes before the nearest call.
    const Message* find(std::uint64_t event, MemberId member, Vec3 position) const;

    /// Ends a tick: appends the addressed messages that are still to be heard. A member hears one of each event in a
    /// tick, and hears that again if it took a transition on another. What it has not acted on for a second is
    /// dropped, and so is what waits for a member that is leaving.
    void keepQueued(const WorldState& world, std::span<const CommandBuffer> commandBuffers, std::vector<Message>& kept);

private:
    /// Messages with one event and one radius. A point's slot is its message's position.
    struct Channel {
        std::uint64_t event = 0;
        float radius = 0;
        PointTree senders;
    };

    std::vector<Message> messages_;  ///< By event, radius and recipient, and then in the order in which they are heard.
    std::vector<std::uint32_t> order_;
    std::vector<std::pair<MemberId, std::uint64_t>> heeded_;
    std::vector<MemberId> leaving_;
    std::vector<Channel> channels_;  ///< Beyond `channelCount_` they only keep their memory.
    std::size_t channelCount_ = 0;
};

}  // namespace covey
