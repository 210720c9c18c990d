#include "core/sim/context/crowd.h"

#include "core/base/workers.h"

namespace covey {

namespace {

Crowd::Body bodyIn(const Flock& flock, std::uint32_t slot, float radius) {
    const float height = flock.before[Members::Position].y[slot];
    const Vec3 velocity = across(flock.before[Members::Velocity][slot], worldUp);
    Crowd::Body body{.velocity = levelPart(velocity),
                     .bottom = height - radius,
                     .top = height + radius,
                     .id = {std::uint32_t(flock.plan->entity), flock.index[slot]},
                     .slot = slot,
                     .mass = flock.parameters.agent.mass,
                     .isSolid = flock.plan->isSolid};
    const std::optional<Column<Walk>> column = flock.plan->columns.walk;
    if (column) body.top = body.bottom + known(flock.parameters.walking).heightOf(std::max(radius, smallestWalker));
    if (!column || flock.plan->isKinematic()) {
        body.way = levelPart(unitOr(velocity, Vec3(0)));
        return body;
    }
    const Walk& walk = flock.before[*column][slot];
    body.way = walk.way;
    body.group = flock.parameters.groupOf(flock.index[slot]).value_or(Crowd::alone);
    body.stream = walk.stream;
    body.remaining = walk.remaining;
    body.stall = walk.stall;
    body.standstill = walk.standstill;
    body.isShutOut = walk.isShutOut;
    body.walks = true;
    return body;
}

}  // namespace

void Crowd::survey(const WorldState& world, Workers& workers) {
    groups_.clear();
    std::size_t count = 0;
    for (const std::size_t at : world.plan->crowd) count += world.flocks[at].count();
    bodies_.resize(count);
    firstOf_.resize(world.flocks.size());
    grid_.bodies().resize(count);
    std::size_t filled = 0;
    for (const std::size_t at : world.plan->crowd) {
        const Flock& flock = world.flocks[at];
        firstOf_[at] = filled;
        workers.inRanges(flock.count(), [&](std::size_t first, std::size_t size) {
            for (auto slot = std::uint32_t(first); slot < first + size; ++slot) {
                const Vec3 position = flock.before[Members::Position][slot];

                const float radius = flock.parameters.radiusOf(flock.index[slot]);
                grid_.bodies()[filled + slot] = {position, radius, std::uint32_t(filled + slot)};
                bodies_[filled + slot] = bodyIn(flock, slot, radius);
            }
        });
        groups_.push_back({flock.count(), flock.parameters.largestRadius(), flock.parameters.walking.has_value()});
        filled += flock.count();
    }
    grid_.sort(groups_, workers);
}

}  // namespace covey
