// Neighbor sums without SIMD, for the cases that the kernels leave: flocks that move in turn,
// the totals of a whole group, and neighbors across a wrap. Each adds its neighbors in an order that depends only on
// the state.

#include <algorithm>

#include <glm/vector_relational.hpp>

#include "core/sim/context/neighbor_index.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/vectorized.h"

namespace covey {

namespace {

/// One member's sums, a neighbor at a time.
class Tally {
public:
    Tally(const Batch& batch, const NeighborQuery& query, std::size_t member)
        : query_(&query),
          member_(member),
          box_(batch.context->world().periodicBoxOf(*batch.flock, query)),
          position_(batch.position(member)),
          heading_(batch.heading(member)) {}

    const std::optional<PeriodicBox>& box() const { return box_; }
    Vec3 imageOf(const Members& seen, std::size_t slot) const {
        return nearestImage(box_, position_, seen[Members::Position][slot]);
    }

    bool isInView(Vec3 other) const {
        return !query_->cosHalfView ||
               glm::dot(other - position_, heading_) >= *query_->cosHalfView * glm::distance(other, position_);
    }

    void add(const Members& seen, std::size_t slot) {
        const Vec3 d = imageOf(seen, slot) - position_;
        const float squared = lengthSquared(d);
        count_ += 1;
        offset_ += d;
        if (query_->flow) flow_ += seen[*query_->flow][slot];
        if (const float reach = query_->repulsionRadius; squared < reach * reach)
            repulsion_ -= d / std::max(squared, stackedSquared) - d / (reach * reach);
        if (squared < stackedSquared) stacked_ += 1;
    }

    void loadFrom(const NeighborSums& sums) {
        count_ = sums.count[member_];
        stacked_ = sums.stacked[member_];
        offset_ = sums.offset.view()[member_];
        flow_ = sums.flow.view()[member_];
        repulsion_ = sums.repulsion.view()[member_];
    }

    /// Takes back what it added for the member itself, if it met that among the others.
    void dropSelf(const Batch& batch) {
        if (!query_->seesSelf) return;
        count_ -= 1;
        stacked_ -= 1;
        if (query_->flow) flow_ -= batch.before(*query_->flow)[member_];
    }

    void storeIn(NeighborSums& sums) const {
        sums.count[member_] = count_;
        sums.stacked[member_] = stacked_;
        sums.offset.view().set(member_, offset_);
        sums.flow.view().set(member_, flow_);
        sums.repulsion.view().set(member_, repulsion_);
    }

private:
    const NeighborQuery* query_;
    std::size_t member_;
    std::optional<PeriodicBox> box_;
    Vec3 position_;
    Vec3 heading_;
    float count_ = 0;
    float stacked_ = 0;
    Vec3 offset_{0};
    Vec3 flow_{0};
    Vec3 repulsion_{0};
};

/// The sum of the shifts that take all in the box to their nearest images.
glm::dvec3 sumOfShifts(const PeriodicBox& box, const NeighborTotals& totals, Vec3 asker) {
    glm::dvec3 sum(0);
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<float>& others = totals.coordinates.at(axis);
        const float size = box.size()[axis];
        const auto below = std::ranges::lower_bound(others, asker[axis] - size / 2) - others.begin();
        const auto above = others.end() - std::ranges::upper_bound(others, asker[axis] + size / 2);
        sum[axis] = double(below - above) * size;
    }
    return sum;
}

/// Visits the slots of the cells that reach within `radius` of a point.
template <class Visit>
void forEachSlotNear(const Grid& grid, Vec3 point, float radius, const Visit& visit) {
    std::uint32_t cell = 0;
    grid.cellsOf({&point.x, &point.y, &point.z}, {&cell, 1});
    Grid::Runs runs;
    for (const Grid::Run run : grid.runsNear(cell, cell, radius, runs))
        for (std::size_t slot = run.begin; slot < run.end; ++slot) visit(slot);
}

}  // namespace

void sumAcrossWalls(const Batch& batch, const NeighborQuery& query, const PeriodicBox& box, const Grid& grid,
                    const Members& sorted, NeighborSums& sums) {
    // In a box this narrow, one that has been summed may have a nearer image, so the sums begin again.
    const bool isNarrow =
        glm::any(glm::greaterThan(box.size(), Vec3(0)) && glm::lessThan(box.size(), Vec3(2 * query.radius)));
    for (std::size_t member = 0; member < batch.count; ++member) {
        const Vec3 position = batch.position(member);
        if (box.distanceToWall(position) > query.radius) continue;
        Tally tally(batch, query, member);
        const auto consider = [&](std::size_t slot) {
            const Vec3 image = tally.imageOf(sorted, slot);
            if (lengthSquared(image - position) < sums.radius[member] * sums.radius[member] && tally.isInView(image))
                tally.add(sorted, slot);
        };
        const auto addShifted = [&](Vec3 shift) {
            forEachSlotNear(grid, position - shift, query.radius, [&](std::size_t slot) {
                if (box.shiftOf(position, sorted[Members::Position][slot]) == shift) consider(slot);
            });
        };
        if (query.radius == everywhere) {
            for (std::size_t slot = 0; slot < sorted.count(); ++slot) consider(slot);
        } else {
            isNarrow ? addShifted(Vec3(0)) : tally.loadFrom(sums);
            box.forEachShift(position, query.radius, addShifted);
        }
        if (isNarrow) tally.dropSelf(batch);
        tally.storeIn(sums);
    }
}

void sumFromTotals(const Batch& batch, const NeighborQuery& query, const NeighborTotals& totals, NeighborSums& sums) {
    const double self = query.seesSelf ? 1 : 0;
    const glm::dvec3 flow = query.flow == Members::Heading ? totals.heading : totals.velocity;
    const std::optional<PeriodicBox> box = batch.context->world().periodicBoxOf(*batch.flock, query);
    const auto offsetOf = [sum = totals.position, count = totals.count](Vec3 own) {
        return sum - glm::dvec3(own) * count;
    };
    std::fill_n(sums.count.begin(), batch.count, float(totals.count - self));
    vectorized(batch.simd, batch.count,
               [=, positions = batch.before(Members::Position), to = sums.offset.view()](std::size_t i) {
                   to.set(i, offsetOf(positions[i]));
               });
    for (std::size_t i = 0; box && i < batch.count; ++i)
        if (const Vec3 own = batch.position(i); box->contains(own))
            sums.offset.view().set(i, offsetOf(own) + sumOfShifts(*box, totals, own));
    for (std::size_t i = 0; query.flow && i < batch.count; ++i)
        sums.flow.view().set(i, flow - glm::dvec3(batch.before(*query.flow)[i]) * self);
}

NearestList nearestInView(const Batch& batch, std::size_t member, const NeighborQuery& query, const PointTree& tree) {
    const Tally tally(batch, query, member);
    NearestList nearest(query.nearest, everywhere);
    const MemberId self = batch.id(member);
    tree.search(tally.box(), batch.position(member), nearest,
                [&](const QueryHit& other) { return other.id != self && tally.isInView(other.position); });
    return nearest;
}

void addNeighbors(const TickContext& context, std::size_t flock, std::size_t slot, std::size_t which,
                  std::vector<NeighborSlot>& neighbors) {
    const WorldState& world = context.world();
    const Flock& own = world.flocks[flock];
    const Vec3 position = own.before[Members::Position][slot];
    const NeighborQuery& query = own.parameters.queries[which];
    if (context.neighbors().hasKeptNeighbors(flock) && which == own.parameters.copiedQuery && !query.cosHalfView) {
        for (const std::uint32_t other : std::span(own.keptNeighbors).subspan(slot * query.nearest, query.nearest))
            if (other != Flock::noNeighbor) neighbors.emplace_back(flock, other);
        return;
    }
    if (query.targetIndex) {
        const MemberId self{std::uint32_t(own.plan->entity), own.index[slot]};
        const auto within = [&](float distance) {
            NearestList found(query.nearest, distance);
            context.targetIndex(*query.targetIndex).search(position, found, [&](const QueryHit& other) {
                return other.id != self;
            });
            return found;
        };
        // They are nearly always about as near as they were.
        NearestList nearest = within(1.1F * std::sqrt(context.neighbors().reachesOf(flock, which)[slot]));
        if (nearest.entries().size() < query.nearest) nearest = within(everywhere);
        for (const NearestList::Entry& other : nearest.entries())
            neighbors.emplace_back(known(world.plan->flockOf[other.id.entity]), other.slot);
        return;
    }
    const NeighborGrid* shared = query.isOwnGrid ? nullptr : &context.neighbors().gridFor(query, std::nullopt);
    const ConstVectors positions = (shared ? shared->sorted : own.before)[Members::Position];
    const float radius = query.radiusOf(own.before, slot);
    forEachSlotNear(shared ? shared->grid : context.neighbors().ownGrid(flock), position, query.radius,
                    [&](std::size_t at) {
                        if (lengthSquared(positions[at] - position) >= radius * radius) return;
                        NeighborSlot other{flock, at};
                        if (shared) {
                            // The grid was sorted from all the group's flocks, one after another.
                            auto owner = world.plan->groups[query.group].begin();
                            for (at = shared->grid.sources()[at]; at >= world.flocks[*owner].count(); ++owner)
                                at -= world.flocks[*owner].count();
                            other = {*owner, at};
                        }
                        if (other != NeighborSlot(flock, slot)) neighbors.push_back(other);
                    });
}

void sumInTurn(const Batch& batch, const NeighborQuery& query, const WorldState& world, NeighborSums& sums) {
    const auto seen = [&](const Flock& flock, std::size_t slot) -> const Members& {
        return &flock == batch.flock && slot < batch.first ? flock.now : flock.before;
    };
    Tally tally(batch, query, 0);
    NearestList nearest(std::max<std::size_t>(query.nearest, 1), sums.radius[0]);
    for (const std::size_t flockIndex : world.plan->groups[query.group]) {
        const Flock& flock = world.flocks[flockIndex];
        for (std::uint32_t slot = 0; slot < flock.count(); ++slot) {
            const MemberId id{std::uint32_t(world.plan->flocks[flockIndex].entity), flock.index[slot]};
            const Vec3 position = tally.imageOf(seen(flock, slot), slot);
            const float squared = lengthSquared(position - batch.position(0));
            if (id == batch.id(0) || !nearest.wouldTake(squared, id) || !tally.isInView(position)) continue;
            if (query.nearest > 0)
                nearest.take({squared, id, slot});
            else
                tally.add(seen(flock, slot), slot);
        }
    }
    for (const NearestList::Entry& other : nearest.entries())
        tally.add(seen(*world.flockOf(other.id.entity), other.slot), other.slot);
    tally.storeIn(sums);
}

}  // namespace covey
