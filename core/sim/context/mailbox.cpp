// Delivers the last tick's messages. They are sorted by address, so one for a member is found by bisection. The senders
// of each event and radius go in a k-d tree, so a listener's cost does not grow with their number.

#include "core/sim/context/mailbox.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/sort.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

/// Of one event for one member. More than one in every tick would otherwise pile up for good.
constexpr std::int64_t longestQueue = 1000;

auto addressOf(const Message& message) { return std::tuple(message.event, message.radius, message.recipient); }

}  // namespace

void Mailbox::sort(std::span<const Message> messages, Workers& workers) {
    order_.resize(messages.size());
    std::iota(order_.begin(), order_.end(), 0);
    // Those that have waited are in their order already.
    sortRange(order_, {}, [&](std::uint32_t at) {
        const Message& message = messages[at];
        const bool isNew = message.ticksQueued == 0;
        return std::tuple(addressOf(message), isNew, isNew ? message.sender : MemberId(), at);
    });
    messages_.clear();
    for (const std::uint32_t at : order_) messages_.push_back(messages[at]);
    channelCount_ = 0;
    Channel* channel = nullptr;
    for (std::uint32_t at = 0; at < messages_.size(); ++at) {
        const Message& message = messages_[at];
        if (message.radius == 0) continue;
        if (!channel || channel->event != message.event || channel->radius != message.radius) {
            if (channelCount_ == channels_.size()) channels_.emplace_back();
            channel = &channels_[channelCount_++];
            channel->event = message.event;
            channel->radius = message.radius;
            channel->senders.points().clear();
        }
        channel->senders.points().push_back({message.position, at, message.sender});
    }
    for (Channel& filled : std::span(channels_).first(channelCount_)) filled.senders.build(true, workers);
}

const Message* Mailbox::find(std::uint64_t event, MemberId member, Vec3 position) const {
    const auto addressed = std::ranges::lower_bound(messages_, std::tuple(event, 0.F, member), {}, addressOf);
    if (addressed != messages_.end() && addressed->event == event && addressed->radius == 0 &&
        addressed->recipient == member)
        return &*addressed;
    std::optional<NearestList::Entry> nearest;
    for (const Channel& channel : std::span(channels_).first(channelCount_)) {
        if (channel.event != event) continue;
        NearestList list(1, channel.radius);
        channel.senders.search(position, list, [&](const QueryHit& sender) { return sender.id != member; });
        if (!list.entries().empty() && (!nearest || list.entries()[0].squared < nearest->squared))
            nearest = list.entries()[0];
    }
    return nearest ? &messages_[nearest->slot] : nullptr;
}

void Mailbox::keepQueued(const WorldState& world, std::span<const CommandBuffer> commandBuffers,
                         std::vector<Message>& kept) {
    if (messages_.empty()) return;
    heeded_.clear();
    leaving_.clear();
    for (const CommandBuffer& commands : commandBuffers) {
        heeded_.insert(heeded_.end(), commands.heeded.begin(), commands.heeded.end());
        const Flock& flock = world.flocks[commands.flock];
        for (const CommandBuffer::Leaving& one : commands.leavings)
            leaving_.push_back({std::uint32_t(flock.plan->entity), flock.index[one.slot]});
    }
    sortRange(heeded_);
    sortRange(leaving_);
    static const std::array news{keyOf(goalEvents[0]), keyOf(goalEvents[1]), keyOf(goalEvents[2]),
                                 keyOf(goalEvents[3])};
    const auto isHeeded = [&](const Message& message) {
        return std::ranges::binary_search(heeded_, std::pair(message.recipient, message.event));
    };
    // What a goal has reported is stale in another state.
    const auto isPassedOver = [&](const Message& message) {
        return std::ranges::binary_search(heeded_, message.recipient, {}, &decltype(heeded_)::value_type::first) &&
               !isHeeded(message) && std::ranges::count(news, message.event) == 0;
    };

    const std::int64_t longestWait = world.plan->ticksIn(1);
    std::int64_t ahead = 0;  // How many have been kept for the same address.
    for (std::size_t at = 0; at < messages_.size(); ++at) {
        const Message& message = messages_[at];
        const bool wasHeard = at == 0 || addressOf(messages_[at - 1]) != addressOf(message);
        if (wasHeard) ahead = 0;
        const std::int32_t waited = isHeeded(message) ? 1 : message.ticksQueued + 1;
        if (message.radius != 0 || (wasHeard && !isPassedOver(message)) || waited >= longestWait ||
            ahead == longestQueue || std::ranges::binary_search(leaving_, message.recipient))
            continue;
        kept.emplace_back(message).ticksQueued = waited;
        ++ahead;
    }
}

}  // namespace covey
