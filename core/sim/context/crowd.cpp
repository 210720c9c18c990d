#include "core/sim/context/crowd.h"

#include "core/base/workers.h"

namespace covey {

void Crowd::survey(const WorldState& world, Workers& workers) {
    groups_.clear();
    std::size_t count = 0;
    for (const std::size_t at : world.plan->crowd) count += world.flocks[at].count();
    bodies_.resize(count);
    grid_.bodies().resize(count);
    std::size_t filled = 0;
    for (const std::size_t at : world.plan->crowd) {
        const Flock& flock = world.flocks[at];
        const std::optional<Gait>& gait = flock.parameters.walking;
        const std::optional<Column<Walk>> walk = flock.plan->columns.walk;
        workers.inRanges(flock.count(), [&](std::size_t first, std::size_t size) {
            for (auto slot = std::uint32_t(first); slot < first + size; ++slot) {
                const Vec3 position = flock.before[Members::Position][slot];
                const Vec3 velocity = flock.before[Members::Velocity][slot];
                const float radius = flock.parameters.radiusOf(flock.index[slot]);
                grid_.bodies()[filled + slot] = {position, radius, std::uint32_t(filled + slot)};
                bodies_[filled + slot] = {
                    levelPart(velocity),
                    walk ? flock.before[*walk][slot].way : levelPart(unitOr(across(velocity, worldUp), Vec3(0))),
                    position.y - radius,
                    position.y + (gait ? gait->heightOf(radius) - radius : radius),
                    std::uint32_t(at),
                    slot,
                    flock.index[slot],
                    flock.plan->isSolid};
            }
        });
        groups_.push_back({flock.count(), flock.parameters.largestRadius(), gait.has_value()});
        filled += flock.count();
    }
    grid_.sort(groups_, workers);
}

}  // namespace covey
