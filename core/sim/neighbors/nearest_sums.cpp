// The pass over the nearest few. Each lane is an agent, and a register walks the tree to find how far each one's last
// neighbor is. Then it adds up all within that, in the tree's order and so the same at every SIMD width.

#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/dispatch.h"
#include "core/sim/spatial/point_tree.h"
#include "core/sim/world.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/neighbors/nearest_sums.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

using IndexTag = hn::RebindToUnsigned<FloatTag>;

/// The members of one register, as they search together.
class LaneSearch {
public:
    LaneSearch(const Batch& batch, std::size_t first, const NeighborQuery& query, const PointTree& tree,
               std::vector<std::uint32_t>& leaves)
        : position_(load(batch.before(Members::Position), first)),
          heading_(load(batch.before(Members::Heading), first)),
          atRadius_(splat(1 / (query.repulsionRadius * query.repulsionRadius))),
          query_(&query),
          tree_(&tree),
          leaves_(&leaves),
          middle_(batch.position(first + std::min(lanes, batch.count - first) / 2)),
          entity_(batch.id(0).entity) {
        leaves.clear();
        std::array<std::uint32_t, lanes> indexes{};
        std::array<float, lanes> bounds{};
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const bool isMember = first + lane < batch.count;
            indexes[lane] = isMember ? batch.index(first + lane) : 0;
            bounds[lane] = isMember ? everywhere : -1;
        }
        indexes_ = hn::LoadU(IndexTag(), indexes.data());
        std::fill_n(nearest_.begin(), query.nearest + 1, load(bounds.data()));
    }

    /// Keeps the squared distances of the nearest, and of one more to show a tie.
    void measure() {
        // A tree is at most 32 deep, and each level leaves one node waiting.
        std::array<std::size_t, 34> waiting{};
        for (std::size_t count = tree_->isEmpty() ? 0 : 1; count > 0;) {
            const std::size_t node = waiting[--count];
            if (hn::AllFalse(FloatTag(), squaredTo(node) < nearest_[query_->nearest])) continue;
            if (tree_->isLeaf(node)) {
                measureLeaf(node);
                continue;
            }
            const PointTree::Node& second = tree_->node(2 * node + 2);
            const int axis = tree_->node(node).axis;
            const std::size_t isSecondNearer = middle_[axis] >= second.low[axis] ? 1 : 0;
            waiting[count++] = 2 * node + 2 - isSecondNearer;
            waiting[count++] = 2 * node + 1 + isSecondNearer;
        }
    }

    HWY_INLINE void measureLeaf(std::size_t node) {
        const std::size_t last = query_->nearest;
        leaves_->push_back(std::uint32_t(node));
        // Each rank keeps the least of itself and what is carried, with no branch to guess wrong.
        const std::span<const QueryHit> others = tree_->pointsOf(node);
        std::array<Floats, PointTree::leafSize> carried;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < carried.size(); ++i)
            carried[i] =
                i < others.size() ? squaredIfSeen(others[i], splat(others[i].position) - position_) : splat(everywhere);
        for (std::size_t rank = 0; rank <= last; ++rank) {
            Floats kept = nearest_[rank];
            for (Floats& candidate : carried) {
                const Floats less = lesser(kept, candidate);
                candidate = greater(kept, candidate);
                kept = less;
            }
            nearest_[rank] = kept;
        }
    }

    /// Those whose last neighbor is no nearer than the next. They are left out of the sums.
    Mask tied() const {
        return hn::And(nearest_[query_->nearest - 1] == nearest_[query_->nearest],
                       nearest_[query_->nearest] < splat(everywhere));
    }

    void sum(const WorldState& world, NeighborSums& sums, std::size_t first) {
        // With fewer than it asks for in sight, it takes all of those.
        within_ = hn::IfThenElse(tied(), splat(-1.F),
                                 lesser(nearest_[query_->nearest - 1], splat(std::numeric_limits<float>::max())));
        std::erase_if(*leaves_, [&](std::uint32_t leaf)
                                    HWY_ATTR { return hn::AllFalse(FloatTag(), squaredTo(leaf) <= within_); });
        std::ranges::sort(*leaves_, {}, [&](std::uint32_t leaf) { return tree_->node(leaf).begin; });
        for (const std::uint32_t leaf : *leaves_) add(leaf, world);
        store(nearest_[query_->nearest - 1], &sums.farthest[first]);
        store(count_, &sums.count[first]);
        store(stacked_, &sums.stacked[first]);
        store(offset_, sums.offset.view(), first);
        store(flow_, sums.flow.view(), first);
        store(repulsion_, sums.repulsion.view(), first);
    }

private:
    HWY_INLINE Floats squaredTo(std::size_t node) const {
        const Lanes3 below = splat(tree_->node(node).low) - position_;
        const Lanes3 above = position_ - splat(tree_->node(node).high);
        const Floats zero = splat(0.F);
        const Lanes3 gap{greater(greater(below.x, above.x), zero), greater(greater(below.y, above.y), zero),
                         greater(greater(below.z, above.z), zero)};
        return dot(gap, gap);
    }

    /// Infinite for the member itself, and for one out of its view.
    HWY_INLINE Floats squaredIfSeen(const QueryHit& other, const Lanes3& toOther) const {
        Floats squared = dot(toOther, toOther);
        if (query_->cosHalfView)
            squared = hn::IfThenElse(dot(toOther, heading_) >= splat(*query_->cosHalfView) * hn::Sqrt(squared), squared,
                                     splat(everywhere));
        if (other.id.entity != entity_) return squared;
        return hn::IfThenElse(hn::RebindMask(FloatTag(), indexes_ == hn::Set(IndexTag(), other.id.index)),
                              splat(everywhere), squared);
    }

    void add(std::size_t node, const WorldState& world) {
        // Few of a leaf are anyone's neighbors, so those are listed first, again with no branch.
        std::array<const QueryHit*, PointTree::leafSize> wanted{};
        std::size_t count = 0;
        for (const QueryHit& other : tree_->pointsOf(node)) {
            const Lanes3 toOther = splat(other.position) - position_;
            wanted[count] = &other;
            count += hn::AllFalse(FloatTag(), dot(toOther, toOther) <= within_) ? 0 : 1;
        }
        for (const QueryHit* other : std::span(wanted).first(count)) {
            const Lanes3 toOther = splat(other->position) - position_;
            const Floats squared = squaredIfSeen(*other, toOther);
            const Mask isNear = squared <= within_;
            count_ = plusWhere(isNear, count_, splat(1.F));
            stacked_ = plusWhere(hn::And(isNear, squared < splat(stackedSquared)), stacked_, splat(1.F));
            offset_ = plusWhere(isNear, offset_, toOther);
            const Floats pull = splat(-1.F) / greater(squared, splat(stackedSquared)) + atRadius_;
            repulsion_ = repulsion_ + toOther * hn::IfThenElseZero(isNear, lesser(pull, splat(0.F)));
            if (!query_->flow) continue;
            if (other->id.entity != flowsEntity_) {
                flowsEntity_ = other->id.entity;
                flows_ = world.flockOf(other->id.entity)->before[*query_->flow];
            }
            flow_ = plusWhere(isNear, flow_, splat(flows_[other->slot]));
        }
    }

    Lanes3 position_;
    Lanes3 heading_;
    hn::Vec<IndexTag> indexes_;
    std::array<Floats, mostNearest + 1> nearest_;  ///< Rising. In a spare lane they are below any distance.
    Floats within_ = splat(0.F);
    Floats count_ = within_;
    Floats stacked_ = within_;
    Lanes3 offset_ = splat(Vec3(0));
    Lanes3 flow_ = offset_;
    Lanes3 repulsion_ = offset_;
    Floats atRadius_;  ///< What makes the repulsion 0 at its radius.
    const NeighborQuery* query_;
    const PointTree* tree_;
    std::vector<std::uint32_t>* leaves_;  ///< Those that were measured.
    Vec3 middle_;
    std::uint32_t entity_;
    std::optional<std::uint32_t> flowsEntity_;
    ConstVectors flows_;  ///< Those of `flowsEntity_`.
};

[[maybe_unused]] void sumNearestBatch(const Batch& batch, const NeighborQuery& query, const PointTree& tree,
                                      const WorldState& world, NeighborSums& sums) {
    for (std::size_t first = 0; first < batch.count; first += lanes) {
        LaneSearch laneSearch(batch, first, query, tree, sums.leaves);
        laneSearch.measure();
        laneSearch.sum(world, sums, first);
        std::array<float, lanes> isTied{};
        store(hn::IfThenElseZero(laneSearch.tied(), splat(1.F)), isTied.data());
        for (std::size_t lane = 0; lane < std::min(lanes, batch.count - first); ++lane)
            if (isTied[lane] != 0) sumNearestOf(batch, first + lane, query, tree, world, sums);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void sumNearest(const Batch& batch, const NeighborQuery& query, const PointTree& tree, const WorldState& world,
                NeighborSums& sums) {
    COVEY_KERNEL(sumNearestBatch, batch.simd)(batch, query, tree, world, sums);
    const std::optional<PeriodicBox> box = world.periodicBoxOf(*batch.flock, query);
    for (std::size_t member = 0; box && member < batch.count; ++member)
        if (box->distanceToWall(batch.position(member)) <= std::sqrt(sums.farthest[member]))
            sumNearestOf(batch, member, query, tree, world, sums);
}

}  // namespace covey
#endif
