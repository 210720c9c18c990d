#include "core/sim/tick/walker_starts.h"

#include <algorithm>
#include <utility>

namespace covey {
namespace {

/// In radii, how near another must be to crowd a place.
constexpr float crowdingReach = 10;

}  // namespace

Vec3 WalkerStarts::draw(Random& random) const { return space_.point(randomPlaceIn(*spawner_, random)); }

void WalkerStarts::survey(const WorldState& world, const Flock& flock, const AffineTransform& space) {
    constexpr std::size_t mostBystanders = 256;
    flock_ = &flock;
    spawner_ = &known(world.entity(flock.plan->entity)->spawner);
    space_ = space;
    bounds_ = Aabb{spawner_->size / -2.F, spawner_->size / 2.F}.placed(space);
    radius_ = std::max(flock.parameters.largestRadius(), smallestWalker);
    ground_ = std::make_unique<SpawnGround>(world, flock, bounds_, [&](Random& random) { return draw(random); });
    bystanders_.clear();
    if (!flock.plan->isSolid || world.tick == flock.startTick) return;
    const Aabb about = bounds_.grown(crowdingReach * radius_);
    for (const std::size_t at : world.plan->crowd) {
        const Flock& others = world.flocks[at];
        // Its own kind are about to go its way, and strangers may be coming against it.
        for (std::size_t slot = 0; others.plan->isSolid && slot < others.count() && bystanders_.size() < mostBystanders;
             ++slot)
            if (const Vec3 position = others.now[Members::Position][slot]; about.squaredTo(position) == 0)
                bystanders_.push_back({position, &others == &flock ? 1.F : 4.F});
    }
}

std::optional<Vec3> WalkerStarts::companionOf(std::uint32_t index) const {
    if (flock_->parameters.groupOf(index).value_or(index) == index) return std::nullopt;
    for (std::size_t slot = flock_->count(); slot-- > 0;) {
        if (flock_->index[slot] != index - 1) continue;
        const Vec3 position = flock_->now[Members::Position][slot];
        const bool isAtSpawner =
            Rect{pointOf(bounds_.low), pointOf(bounds_.high)}.distanceTo(pointOf(position)) < 3 * radius_;
        return isAtSpawner ? std::optional(position) : std::nullopt;
    }
    return std::nullopt;
}

float WalkerStarts::crowdingAt(Vec3 feet) const {
    float sum = 0;
    for (const auto& [position, weight] : bystanders_) {
        const float radii = glm::distance(position, feet + worldUp * radius_) / radius_;
        sum += weight * std::max(1 - radii / crowdingReach, 0.F) + 10 * std::max(2.5F - radii, 0.F);
    }
    return sum;
}

Vec3 WalkerStarts::of(const WorldState& world, const Flock& flock, std::uint32_t index, const AffineTransform& space,
                      Vec3 first, Random random) {
    constexpr int mostDraws = 32;
    constexpr int mostCompared = 6;
    if (flock_ != &flock || space_ != space) survey(world, flock, space);
    const std::optional<Vec3> companion = companionOf(index);
    std::optional<Vec3> best;
    float least = everywhere;
    for (int count = 0, compared = 0; count < mostDraws && compared < mostCompared && least > 0; ++count) {
        Vec3 place = count == 0 ? first : draw(random);
        if (companion && count < mostCompared) place = *companion + random.direction({1, 0, 1}) * (2.8F * radius_);
        const std::optional<Vec3> feet = ground_->feetAt(place);
        if (!feet) continue;
        ++compared;
        if (const float crowding = crowdingAt(*feet); crowding < std::exchange(least, std::min(least, crowding)))
            best = feet;
    }
    return best ? *best : ground_->anyFeet(random).value_or(first);
}

}  // namespace covey
