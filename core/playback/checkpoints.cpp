#include "core/playback/checkpoints.h"

namespace covey {

template <class Goes>
void Checkpoints::dropIf(const Goes& goes) {
    std::erase_if(worlds_, [&](const auto& entry) {
        if (goes(entry.first)) bytes_ -= entry.second.bytes();
        return goes(entry.first);
    });
}

void Checkpoints::offer(const World& world) {
    if (budget_ == 0 || world.tick < 0 || world.tick % ticksApart_ != 0 || worlds_.contains(world.tick)) return;
    const std::size_t size = world.bytes();
    while (bytes_ + size > budget_ && worlds_.size() > 1) {
        ticksApart_ *= 2;
        dropIf([&](std::int64_t tick) { return tick % ticksApart_ != 0; });
    }
    if (bytes_ + size > budget_ || world.tick % ticksApart_ != 0) return;
    worlds_.emplace(world.tick, world);
    bytes_ += size;
}

const World* Checkpoints::upTo(std::int64_t tick) const {
    const auto after = worlds_.upper_bound(tick);
    return after == worlds_.begin() ? nullptr : &std::prev(after)->second;
}

void Checkpoints::dropAfter(std::int64_t tick) {
    dropIf([&](std::int64_t own) { return own > tick; });
}

}  // namespace covey
