// Delivers the last tick's messages. They are sorted by address, so one for a member is found by bisection. The senders
// of each event and radius go in a k-d tree, so a listener's cost does not grow with their number.

#include "core/sim/context/mailbox.h"

#include <algorithm>
#include <tuple>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

auto addressOf(const Message& message) {
    return std::tuple(message.event, message.radius, message.recipient, message.sender);
}

}  // namespace

void Mailbox::sort(std::span<const Message> messages, Workers& workers) {
    messages_.assign(messages.begin(), messages.end());
    std::ranges::sort(messages_, {}, addressOf);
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
    const auto addressed =
        std::ranges::lower_bound(messages_, std::tuple(event, 0.F, member, MemberId{}), {}, addressOf);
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

}  // namespace covey
