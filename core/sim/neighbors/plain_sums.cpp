#include <algorithm>

#include "core/sim/context/neighbor_index.h"
#include "core/sim/neighbors/neighbor_sums.h"

namespace covey {

namespace {

/// One member's sums, a neighbor at a time.
class Tally {
public:
    Tally(const Batch& batch, const Reach& reach, std::size_t member)
        : reach_(&reach), member_(member), position_(batch.position(member)), heading_(batch.heading(member)) {}

    bool isInView(Vec3 other) const {
        return !reach_->cosHalfView ||
               glm::dot(other - position_, heading_) >= *reach_->cosHalfView * glm::distance(other, position_);
    }

    void add(const Members& seen, std::size_t slot) {
        const Vec3 d = seen[Members::Position][slot] - position_;
        const float squared = lengthSquared(d);
        count_ += 1;
        offset_ += d;
        if (reach_->flow) flow_ += seen[*reach_->flow][slot];
        repulsion_ -= d / std::max(squared, stackedSquared);
        if (squared < stackedSquared) stacked_ += 1;
    }

    void storeIn(NeighborSums& sums) const {
        sums.count[member_] = count_;
        sums.stacked[member_] = stacked_;
        sums.offset.view().set(member_, offset_);
        sums.flow.view().set(member_, flow_);
        sums.repulsion.view().set(member_, repulsion_);
    }

private:
    const Reach* reach_;
    std::size_t member_;
    Vec3 position_;
    Vec3 heading_;
    float count_ = 0;
    float stacked_ = 0;
    Vec3 offset_{0};
    Vec3 flow_{0};
    Vec3 repulsion_{0};
};

}  // namespace

void sumFromTotals(const Batch& batch, const Reach& reach, const CrowdTotals& totals, NeighborSums& sums) {
    const double self = reach.seesSelf ? 1 : 0;
    const glm::dvec3 flow = reach.flow == Members::Heading ? totals.heading : totals.velocity;
    for (std::size_t i = 0; i < batch.count; ++i) {
        sums.count[i] = float(totals.count - self);
        sums.offset.view().set(i, totals.position - glm::dvec3(batch.before(Members::Position)[i]) * totals.count);
        if (reach.flow) sums.flow.view().set(i, flow - glm::dvec3(batch.before(*reach.flow)[i]) * self);
    }
}

void sumNearestOf(const Batch& batch, std::size_t member, const Reach& reach, const PointTree& tree,
                  const WorldState& world, NeighborSums& sums) {
    Tally tally(batch, reach, member);
    NearestList nearest(reach.nearest, everywhere);
    const MemberId self = batch.id(member);
    tree.search(batch.position(member), nearest,
                [&](const Sighting& other) { return other.id != self && tally.isInView(other.position); });
    for (const NearestList::Entry& other : nearest.entries())
        tally.add(world.flockOf(other.id.entity)->before, other.slot);
    tally.storeIn(sums);
}

void sumInTurn(const Batch& batch, const Reach& reach, const WorldState& world, NeighborSums& sums) {
    const auto seen = [&](const Flock& flock, std::size_t slot) -> const Members& {
        return &flock == batch.flock && slot < batch.first ? flock.now : flock.before;
    };
    Tally tally(batch, reach, 0);
    NearestList nearest(std::max<std::size_t>(reach.nearest, 1), reach.radius);
    for (const std::size_t flockIndex : world.plan->groups[reach.group]) {
        const Flock& flock = world.flocks[flockIndex];
        for (std::uint32_t slot = 0; slot < flock.count(); ++slot) {
            const MemberId id{std::uint32_t(world.plan->flocks[flockIndex].entity), flock.index[slot]};
            const Vec3 position = seen(flock, slot)[Members::Position][slot];
            const float squared = lengthSquared(position - batch.position(0));
            if (id == batch.id(0) || !nearest.wouldTake(squared, id) || !tally.isInView(position)) continue;
            if (reach.nearest > 0)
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
