#include "core/run/value_trace.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/sim/frame.h"

namespace covey {

float ValueTrace::sampleOf(const World& world) const {
    const std::optional<EntityIndex> entity = world.scene().find(source_.entity);
    const std::optional<MemberView> members = entity ? Frame(world).mindOf(*entity) : std::nullopt;
    const std::span<const double> values = members ? members->values(source_.name) : std::span<const double>();
    std::optional<std::size_t> slot;
    if (members && !values.empty()) slot = source_.member ? members->slotOf(*source_.member) : members->leaderSlot();
    return slot ? float(values[*slot]) : std::numeric_limits<float>::quiet_NaN();
}

void ValueTrace::note(const World& world) {
    const std::int64_t tick = world.tick();
    if (tick < 0 || tick >= mostTicks) return;
    const float sample = sampleOf(world);
    if (tick < known_ && std::bit_cast<std::uint32_t>(samples_[tick]) != std::bit_cast<std::uint32_t>(sample))
        dropAfter(tick - 1);
    if (tick >= std::ssize(samples_)) samples_.resize(std::size_t(tick) + 1, std::numeric_limits<float>::quiet_NaN());
    samples_[tick] = sample;
    if (tick == known_) ++known_;
}

void ValueTrace::dropAfter(std::int64_t tick) {
    samples_.resize(std::size_t(std::clamp<std::int64_t>(tick + 1, 0, std::ssize(samples_))));
    known_ = std::min<std::int64_t>(known_, std::ssize(samples_));
    copy_.reset();
}

bool ValueTrace::isComplete(const Runner& runner) const {
    return known_ >=
           std::min(std::max(runner.world().tick(), runner.world().scene().settings.lastTick()) + 1, mostTicks);
}

void ValueTrace::extend(const Runner& runner) {
    if (!copy_) copy_.emplace(runner.world().tick() <= known_ ? runner.forkAgents() : runner.forkAgentsFromStart());
    if (copy_->world().tick() < known_ && !copy_->runTo(copy_->world().tick() + 1)) return;
    if (copy_->world().tick() == known_) note(copy_->world());
}

}  // namespace covey
