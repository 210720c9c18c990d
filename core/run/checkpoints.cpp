// Checkpoints are a whole number of steps apart. When they outgrow their budget the step doubles, so they always cover
// the whole run evenly.

#include "core/run/checkpoints.h"

namespace covey {

template <class Goes>
void Checkpoints::dropIf(const Goes& goes) {
    std::erase_if(entries_, [&](const auto& entry) {
        if (goes(entry.first)) bytes_ -= entry.second.bytes;
        return goes(entry.first);
    });
}

void Checkpoints::offer(RunState& state) {
    const std::int64_t tick = state.world.tick();
    if (budget_ == 0 || tick < 0 || tick % ticksApart_ != 0 || entries_.contains(tick)) return;
    state.world.withoutTakes([&] { keep(state); });
}

void Checkpoints::keep(const RunState& state) {
    const World& world = state.world;
    const std::size_t size = world.bytes();
    while (bytes_ + size > budget_ && entries_.size() > 1) {
        ticksApart_ *= 2;
        dropIf([&](std::int64_t tick) { return tick % ticksApart_ != 0; });
    }
    if (bytes_ + size > budget_ || world.tick() % ticksApart_ != 0) return;
    entries_.emplace(world.tick(), Entry{state, size});
    bytes_ += size;
}

const RunState* Checkpoints::upTo(std::int64_t tick) const {
    const auto after = entries_.upper_bound(tick);
    return after == entries_.begin() ? nullptr : &std::prev(after)->second.state;
}

void Checkpoints::dropAfter(std::int64_t tick) {
    dropIf([&](std::int64_t own) { return own > tick; });
}

}  // namespace covey
