#include "core/sim/surroundings.h"

#include <algorithm>

#include "core/sim/world.h"

namespace covey {

void Surroundings::survey(World& world, Workers& workers) {
    world_ = &world;
    const Plan& plan = *world.plan;
    crowds_.resize(plan.crowds.size());
    targets_.resize(plan.targets.size());
    for (std::size_t flock = 0; flock < plan.flocks.size(); ++flock)
        beginTick(plan.flocks[flock], world.flocks[flock], workers);
    for (std::size_t crowd = 0; crowd < plan.crowds.size(); ++crowd)
        surveyCrowd(plan.crowds[crowd], crowds_[crowd], workers);
    for (std::size_t target = 0; target < plan.targets.size(); ++target)
        listTarget(plan.targets[target], targets_[target]);
}

void Surroundings::beginTick(const FlockPlan& plan, Flock& flock, Workers& workers) {
    std::ranges::fill(flock.jumped, 0);
    if (!plan.ownCrowd) {
        std::swap(flock.now, flock.before);
        return;
    }
    Grid& grid = crowds_[*plan.ownCrowd].grid;
    grid.sort(flock.now, world_->plan->crowds[*plan.ownCrowd].cellSize.value_or(0), flock.before, workers);
    oldIndex_ = flock.index;
    std::ranges::transform(grid.sources(), flock.index.begin(),
                           [&](std::uint32_t source) { return oldIndex_[source]; });
    flock.leaderSlot = std::size_t(std::ranges::find(flock.index, 0U) - flock.index.begin());
}

void Surroundings::surveyCrowd(const CrowdPlan& plan, Crowd& crowd, Workers& workers) const {
    if (plan.isOwn) return;
    if (!plan.cellSize) {
        crowd.totals = {};
        for (const std::size_t flock : plan.flocks) crowd.totals.add(world_->flocks[flock].before);
        return;
    }
    std::size_t count = 0;
    for (const std::size_t flock : plan.flocks) count += world_->flocks[flock].count();
    // Nobody looks at another's up vector or memory.
    crowd.joined.reshape(count, Members::Up);
    std::size_t filled = 0;
    for (const std::size_t flock : plan.flocks) {
        const Members& members = world_->flocks[flock].before;
        for (std::size_t column = 0; column < crowd.joined.columns(); ++column)
            std::ranges::copy(members.column(column), crowd.joined.column(column).subspan(filled).begin());
        filled += members.count();
    }
    crowd.grid.sort(crowd.joined, *plan.cellSize, crowd.sorted, workers);
}

void Surroundings::listTarget(const std::vector<EntityIndex>& entities, std::vector<TargetPoint>& points) const {
    points.clear();
    for (const EntityIndex entity : entities) {
        const std::optional<std::size_t> flockIndex = world_->plan->flockOf[entity];
        if (!flockIndex) {
            points.push_back({place(world_->plan->entity(entity).mount).origin, {entity, 0}});
            continue;
        }
        const Flock& flock = world_->flocks[*flockIndex];
        for (std::size_t slot = 0; slot < flock.count(); ++slot)
            points.push_back({flock.before[Members::Position][slot], {entity, flock.index[slot]}});
    }
}

void Surroundings::sumNeighbors(const Batch& batch, const Reach& reach, NeighborSums& sums) const {
    const CrowdPlan& plan = world_->plan->crowds[reach.crowd];
    const Crowd& crowd = crowds_[reach.crowd];
    if (batch.plan->order == Order::InTurn)
        sumInTurn(batch, reach, plan, world_->flocks, sums);
    else if (plan.cellSize)
        sumOverGrid(batch, reach, crowd.grid, plan.isOwn ? batch.flock->before : crowd.sorted, sums);
    else
        sumFromTotals(batch, reach, crowd.totals, sums);
}

std::optional<Vec3> Surroundings::nearest(std::size_t target, Vec3 position, MemberId asker) const {
    const TargetPoint* best = nullptr;
    float least = 0;
    for (const TargetPoint& point : targets_[target]) {
        const float squared = lengthSquared(point.position - position);
        if (best && (squared > least || (squared == least && point.id > best->id))) continue;
        if (point.id == asker) continue;
        best = &point;
        least = squared;
    }
    return best ? std::optional(best->position) : std::nullopt;
}

Placement Surroundings::place(const Mount& mount) const {
    const std::optional<std::size_t> flockIndex = world_->plan->flockUnder(mount);
    if (!flockIndex) return mount.local;
    const Flock& flock = world_->flocks[*flockIndex];
    if (flock.count() == 0) return world_->plan->placeWithoutMembers(*flockIndex) * mount.local;
    return flock.before.placement(flock.leaderSlot) * mount.local;
}

}  // namespace covey
