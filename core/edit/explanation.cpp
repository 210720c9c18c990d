#include "core/edit/explanation.h"

#include <algorithm>
#include <map>

namespace covey {
namespace {

struct Neighbor {
    float squared;
    MemberId id;
    Vec3 position;
};

std::vector<Neighbor> neighborsBy(const World& world, const Reach& reach, MemberId self, const Placement& pose) {
    std::vector<EntityIndex> entities;
    if (reach.roster) entities = world.plan->rosters[*reach.roster].entities;
    for (std::size_t at = 0; !reach.roster && at < world.plan->crowds[reach.crowd].flocks.size(); ++at)
        entities.push_back(world.plan->flocks[world.plan->crowds[reach.crowd].flocks[at]].entity);
    std::vector<Neighbor> found;
    for (const EntityIndex entity : entities) {
        const Flock& flock = *world.flockOf(entity);
        for (std::size_t slot = 0; slot < flock.count(); ++slot) {
            const Vec3 offset = flock.now[Members::Position][slot] - pose.origin;
            const MemberId id{std::uint32_t(entity), flock.index[slot]};
            if (id != self && lengthSquared(offset) < reach.radius * reach.radius &&
                glm::dot(offset, pose.z) >= reach.cosHalfView.value_or(-2) * glm::length(offset))
                found.push_back({lengthSquared(offset), id, flock.now[Members::Position][slot]});
        }
    }
    if (reach.nearest == 0 || found.size() <= reach.nearest) return found;
    std::ranges::nth_element(found, found.begin() + std::ptrdiff_t(reach.nearest), {},
                             [](const Neighbor& one) { return std::pair(one.squared, one.id); });
    found.resize(reach.nearest);
    return found;
}

}  // namespace

std::vector<Vec3> neighborsOf(const World& world, std::size_t flock, std::size_t slot) {
    const FlockPlan& plan = world.plan->flocks[flock];
    const Flock& own = world.flocks[flock];
    std::map<MemberId, Vec3> all;
    for (const GoalPlan& goal : plan.goals) {
        const auto* flocking = std::get_if<FlockingPlan>(&goal.kind);
        if (!flocking || goal.weights[plan.stateOf(own.now, slot)] == 0) continue;
        for (const Neighbor& one : neighborsBy(world, plan.reaches[flocking->reach],
                                               {std::uint32_t(plan.entity), own.index[slot]}, own.now.placement(slot)))
            all[one.id] = one.position;
    }
    std::vector<Vec3> positions;
    positions.reserve(all.size());
    for (const auto& [id, position] : all) positions.push_back(position);
    return positions;
}

std::optional<Cause> causeOf(const World& world, std::size_t flock, std::size_t slot) {
    const FlockPlan& plan = world.plan->flocks[flock];
    if (!plan.machine) return std::nullopt;
    const Members& members = world.flocks[flock].now;
    Cause cause{plan.stateIdOf(members, slot),
                std::max(members.column(plan.machine->ageColumn)[slot], 0.F) * world.plan->dt};
    // An edit may since have put another transition at that position.
    for (const TransitionPlan& transition : plan.machine->transitions)
        if (float(transition.position) == members.column(plan.machine->causeColumn)[slot] &&
            transition.to == plan.stateOf(members, slot))
            cause.transition = transition.position;
    return cause;
}

}  // namespace covey
