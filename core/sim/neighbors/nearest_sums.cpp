// The pass over the nearest few. Each lane is an agent. Neighbors change slowly, so each looks only a little further
// than it had to in the last tick, and looks again if it finds too few there. What it finds is always exactly the
// nearest, with ties going to the lowest id, and it adds them up from the nearest on. So neither that guess, nor the
// tree, nor the SIMD width changes a sum.

#include "core/sim/context/tick_context.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/neighbors/nearest_sums.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "core/sim/neighbors/lane_box-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

/// A candidate's key is the bits of its squared distance, with its place in the list of candidates in the lowest few.
/// Keys are then in the order of the distances, unless those are all but equal.
constexpr std::int32_t placeBits = 511;
constexpr std::size_t mostCandidates = placeBits + 1;
/// That of the largest float. Any above it stands for none.
constexpr std::int32_t lastKey = 0x7f7fffff;
/// Keys are ranked this many at a time.
constexpr std::size_t keysAtOnce = 8;

/// Times the square of the last tick's distance, for the first look, and times that for each further one.
constexpr float firstMargin = 1.125F;
constexpr float furtherMargin = 2;
/// The first, for those that keep their neighbors, who have gone further since they last looked.
constexpr float keptMargin = 1.2F;
constexpr int mostLooks = 3;

template <class T>
using PerLane = std::array<T, lanes>;

HWY_INLINE Ints bitsOf(Floats value) { return hn::BitCast(IntTag(), value); }
HWY_INLINE Mask asMask(hn::Mask<IntTag> mask) { return hn::RebindMask(FloatTag(), mask); }

HWY_INLINE Vec3 positionOf(const PointTree::Places* leaves, std::size_t point) {
    return leaves[point / PointTree::width].view()[point % PointTree::width];
}

/// The neighbors of the members of one register.
struct FoundNeighbors {
    /// It leaves its lists unset, which would take as long to clear as to fill.
    FoundNeighbors() {}  // NOLINT(modernize-use-equals-default)

    struct LaneVectors {
        PerLane<float> x;
        PerLane<float> y;
        PerLane<float> z;

        HWY_INLINE void set(std::size_t lane, Vec3 v) { Vectors<float>{x.data(), y.data(), z.data()}.set(lane, v); }
        HWY_INLINE Lanes3 load() const { return HWY_NAMESPACE::load({x.data(), y.data(), z.data()}, 0); }
    };
    /// Each lane's neighbor of one rank.
    struct Rank {
        LaneVectors position;
        LaneVectors flow;
        PerLane<std::uint32_t> slot;
    };

    /// Returns the square of the distance to each one's last, which is infinite if it has too few.
    Floats sum(const NeighborQuery& query, const Lanes3& position, std::size_t first, NeighborSums& sums) const {
        const Floats count = load(counts.data());
        const Floats atRadius = splat(1 / (query.repulsionRadius * query.repulsionRadius));
        Floats squared = splat(0.F);
        Counter stacked;
        Lanes3 offset = splat(Vec3(0));
        Lanes3 flow = offset;
        Lanes3 repulsion = offset;
        for (std::size_t rank = 0; rank < query.nearest; ++rank) {
            const Mask isFound = splat(float(rank)) < count;
            const Lanes3 toOther = onlyWhere(isFound, ranks[rank].position.load() - position);
            squared = dot(toOther, toOther);
            stacked.addWhere(hn::And(isFound, squared < splat(stackedSquared)));
            offset = offset + toOther;
            repulsion = repulsion +
                        toOther * lesser(splat(-1.F) / greater(squared, splat(stackedSquared)) + atRadius, splat(0.F));
            if (query.flow) flow = flow + onlyWhere(isFound, ranks[rank].flow.load());
        }
        store(count, &sums.count[first]);
        store(stacked.total(), &sums.stacked[first]);
        store(offset, sums.offset.view(), first);
        store(flow, sums.flow.view(), first);
        store(repulsion, sums.repulsion.view(), first);
        return hn::IfThenElse(count < splat(float(query.nearest)), splat(everywhere), squared);
    }

    std::array<Rank, mostNearest> ranks;
    PerLane<float> counts;
};

/// Finds the neighbors of a batch, a register at a time.
class LaneSearch {
public:
    HWY_INLINE LaneSearch(const Batch& batch, const NeighborQuery& query, const PointTree& tree)
        : batch_(&batch),
          query_(&query),
          tree_(&tree),
          wrap_(batch.context->world().periodicBoxOf(*batch.flock, query)),
          firstRank_(query.seesSelf ? 1 : 0),
          lastRank_(firstRank_ + query.nearest - 1),
          isInSlotOrder_(batch.parameters->isSortedByTree && query.targetIndex == batch.plan->ownTargetIndex),
          ownFlows_(batch.flock->before[query.flow.value_or(Members::Velocity)]) {}

    /// For the members from `first` on. Each looks first within the root of its guess.
    void find(std::size_t first, Floats guesses) {
        first_ = first;
        position_ = load(batch_->before(Members::Position), first);
        heading_ = load(batch_->before(Members::Heading), first);
        found.counts.fill(0);
        if (!tree_->isEmpty()) look(firstLanes(batch_->count - first), guesses, 1);
    }

    FoundNeighbors found;

private:
    /// Finds the neighbors of some lanes. It is quick if they are within `reachSquared`.
    void look(Mask which, Floats reachSquared, int looks) {
        const Ints places = hn::Set(IntTag(), placeBits);
        const Ints reach = hn::Min(bitsOf(reachSquared), hn::Set(IntTag(), lastKey)) | places;
        reachSquared = hn::IfThenElse(which, hn::BitCast(FloatTag(), reach), splat(-1.F));
        candidateCount_ = 0;
        if (!collect(LaneBox(position_, which, hn::MaxOfLanes(FloatTag(), reachSquared)), tree_->rootLevel(), 0)) {
            lookInHalves(which, reachSquared, looks);
            return;
        }
        query_->cosHalfView ? rank<true>(reachSquared) : rank<false>(reachSquared);

        const Mask hasAll = asMask(hn::Or(hn::Not(ranks_[lastRank_] > reach), reach == hn::Set(IntTag(), lastKey)));
        const Mask isSettled = hn::And(which, hasAll);
        const Mask isUnsure = hn::And(isSettled, areUnsure());
        take(hn::AndNot(isUnsure, isSettled));
        searchAlone(lanesOf(isUnsure));

        const Mask isShort = hn::AndNot(hasAll, which);
        if (hn::AllFalse(FloatTag(), isShort)) return;
        if (looks == mostLooks) {
            searchAlone(lanesOf(isShort));
            return;
        }
        // Those that it has met beyond its reach show how far is far enough. With no guess, that is all that it knows.
        const Ints enough = ranks_[lastRank_];
        const Ints further = hn::Min(enough, bitsOf(reachSquared * splat(furtherMargin)));
        const Mask hasNoGuess = asMask(reach == places);
        const Mask isLost = hn::And(isShort, hn::And(hasNoGuess, asMask(enough > hn::Set(IntTag(), lastKey))));
        const Floats next = hn::BitCast(FloatTag(), hn::IfThenElse(reach == places, enough, further));
        searchAlone(lanesOf(isLost));
        if (const Mask again = hn::AndNot(isLost, isShort); !hn::AllFalse(FloatTag(), again))
            look(again, next, looks + 1);
    }

    /// For lanes that have too many candidates, as when they are far apart or one must look far.
    void lookInHalves(Mask which, Floats reachSquared, int looks) {
        const std::uint32_t bits = lanesOf(which);
        if (std::has_single_bit(bits)) {
            searchAlone(bits);
            return;
        }
        const Mask isLow = firstLanes((std::size_t(std::countr_zero(bits)) + std::bit_width(bits)) / 2);
        look(hn::And(isLow, which), reachSquared, looks);
        look(hn::AndNot(isLow, which), reachSquared, looks);
    }

    /// Adds to the candidates the points under a node that the box reaches. False if they are too many.
    bool collect(const LaneBox& box, std::size_t level, std::size_t node) {
        if (level == 0) return collectLeaves(box, 0, 1);
        const PointTree::Siblings& children = tree_->childrenOf(level, node);
        std::uint32_t reached = 0;
        for (std::size_t child = 0; child < PointTree::width; child += lanes)
            reached |= lanesOf(box.reaches(load(children.low.view(), child), load(children.high.view(), child)))
                       << child;
        if (level == 1) return collectLeaves(box, node * PointTree::width, reached);
        for (; reached != 0; reached &= reached - 1)
            if (!collect(box, level - 1, node * PointTree::width + std::size_t(std::countr_zero(reached))))
                return false;
        return true;
    }

    /// `reached` has a bit for each leaf, from `first` on.
    HWY_INLINE bool collectLeaves(const LaneBox box, std::size_t first, std::uint32_t reached) {
        const PointTree::Places* leaves = tree_->leaves().data();
        const ConstVectors flows = ownFlows_;
        const bool fetchesFlows = isInSlotOrder_;
        std::uint32_t* end = &candidates_[candidateCount_];
        for (; reached != 0; reached &= reached - 1) {
            const std::size_t leaf = first + std::size_t(std::countr_zero(reached));
            for (std::size_t at = 0; at < PointTree::width; at += lanes)
                end = appendWhere(box.reaches(load(leaves[leaf].view(), at)),
                                  std::uint32_t(leaf * PointTree::width + at), end);
            if (!fetchesFlows) continue;
            for (const float* axis : {flows.x, flows.y, flows.z}) hwy::Prefetch(axis + leaf * PointTree::width);
        }
        candidateCount_ = std::size_t(end - candidates_.data());
        return candidateCount_ <= mostCandidates;
    }

    /// Keeps each lane's least keys. A member that is among the points is its own first, and one more shows a tie.
    template <bool HasCone>
    void rank(Floats reachSquared) {
        const PointTree::Places* leaves = tree_->leaves().data();
        const Lanes3 position = position_;
        const Floats cosHalfView = splat(query_->cosHalfView.value_or(-1));
        const Ints none = hn::Set(IntTag(), std::numeric_limits<std::int32_t>::max());
        // Most candidates are in no lane's reach. The others are listed first, with no branch to guess wrong.
        std::size_t wanted = 0;
        Ints place = hn::Zero(IntTag());
        for (const std::uint32_t candidate : std::span(candidates_).first(candidateCount_)) {
            const Lanes3 toOther = splat(positionOf(leaves, candidate)) - position;
            const Floats apart = dot(toOther, toOther);
            const Floats squared = HasCone ? hn::IfThenElse(dot(toOther, heading_) >= cosHalfView * hn::Sqrt(apart),
                                                            apart, splat(everywhere))
                                           : apart;
            keys_[wanted] = hn::AndNot(hn::Set(IntTag(), placeBits), bitsOf(squared)) | place;
            place = place + hn::Set(IntTag(), 1);
            wanted += hn::AllFalse(FloatTag(), squared <= reachSquared) ? 0 : 1;
        }
        std::fill_n(&keys_[wanted], keysAtOnce, none);
        const std::size_t ranks = lastRank_ + 2;
        std::fill_n(ranks_.begin(), ranks, none);
        for (std::size_t first = 0; first < wanted; first += keysAtOnce) {
            // Each rank keeps the least of itself and what is carried.
            std::array<Ints, keysAtOnce> carried;
#pragma GCC unroll 8
            for (std::size_t at = 0; at < keysAtOnce; ++at) carried[at] = keys_[first + at];
            for (std::size_t rank = 0; rank < ranks; ++rank) {
                Ints kept = ranks_[rank];
#pragma GCC unroll 8
                for (Ints& key : carried) {
                    const Ints less = hn::Min(kept, key);
                    key = hn::Max(kept, key);
                    kept = less;
                }
                ranks_[rank] = kept;
            }
        }
    }

    /// Those whose keys cannot tell two of their neighbors apart, and those that may have one across a wrap.
    HWY_INLINE Mask areUnsure() const {
        const Ints places = hn::Set(IntTag(), placeBits);
        Mask isUnsure = firstLanes(0);
        for (std::size_t rank = 0; rank <= lastRank_; ++rank)
            isUnsure = hn::Or(isUnsure, asMask(hn::AndNot(ranks_[rank] > hn::Set(IntTag(), lastKey),
                                                          (ranks_[rank] | places) == (ranks_[rank + 1] | places))));
        if (!wrap_) return isUnsure;
        PerLane<float> toWall{};
        for (std::size_t lane = 0; lane < std::min(lanes, batch_->count - first_); ++lane)
            toWall[lane] = wrap_->distanceToWall(batch_->position(first_ + lane));
        const Ints last = hn::Min(ranks_[lastRank_] | places, hn::Set(IntTag(), lastKey));
        return hn::Or(isUnsure, load(toWall.data()) <= hn::Sqrt(hn::BitCast(FloatTag(), last)));
    }

    void take(Mask which) {
        const PointTree::Places* leaves = tree_->leaves().data();
        const ConstVectors flows = ownFlows_;
        Counter counts;
        for (std::size_t rank = 0; rank < query_->nearest; ++rank) {
            const Ints keys = ranks_[firstRank_ + rank];
            const Mask isFound = hn::AndNot(asMask(keys > hn::Set(IntTag(), lastKey)), which);
            counts.addWhere(isFound);
            PerLane<std::int32_t> places;
            hn::StoreU(keys & hn::Set(IntTag(), placeBits), IntTag(), places.data());
            FoundNeighbors::Rank& own = found.ranks[rank];
            for (std::uint32_t left = lanesOf(isFound); left != 0; left &= left - 1) {
                const auto lane = std::size_t(std::countr_zero(left));
                const std::uint32_t point = candidates_[std::size_t(places[lane])];
                if (isInSlotOrder_) {
                    own.position.set(lane, positionOf(leaves, point));
                    own.flow.set(lane, flows[point]);
                    own.slot[lane] = point;
                } else {
                    note(lane, rank, tree_->points()[point]);
                }
            }
        }
        store(load(found.counts.data()) + counts.total(), found.counts.data());
    }

    HWY_INLINE void note(std::size_t lane, std::size_t rank, const QueryHit& other) {
        found.ranks[rank].position.set(lane, other.position);
        found.ranks[rank].slot[lane] = other.slot;
        if (!query_->flow) return;
        if (other.id.entity != flowsEntity_) {
            flowsEntity_ = other.id.entity;
            flows_ = batch_->context->world().flockOf(other.id.entity)->before[*query_->flow];
        }
        found.ranks[rank].flow.set(lane, flows_[other.slot]);
    }

    /// Without SIMD, and with no guess.
    void searchAlone(std::uint32_t which) {
        for (; which != 0; which &= which - 1) {
            const auto lane = std::size_t(std::countr_zero(which));
            const NearestList nearest = nearestInView(*batch_, first_ + lane, *query_, *tree_);
            found.counts[lane] = float(nearest.entries().size());
            for (std::size_t rank = 0; rank < nearest.entries().size(); ++rank) {
                QueryHit other = batch_->context->hitOf(nearest.entries()[rank]);
                other.position = nearestImage(wrap_, batch_->position(first_ + lane), other.position);
                note(lane, rank, other);
            }
        }
    }

    Lanes3 position_;
    Lanes3 heading_;
    std::array<Ints, mostNearest + 2> ranks_;  ///< Rising.
    std::array<Ints, mostCandidates + keysAtOnce> keys_;

    std::array<std::uint32_t, mostCandidates + PointTree::width * PointTree::width + lanes>
        candidates_;  ///< Among the tree's points.
    std::size_t candidateCount_ = 0;
    const Batch* batch_;
    const NeighborQuery* query_;
    const PointTree* tree_;
    std::optional<PeriodicBox> wrap_;
    std::size_t firstRank_;  ///< This and the last are those of the neighbors, in `ranks_`.
    std::size_t lastRank_;
    bool isInSlotOrder_;  ///< Whether the tree's points are the flock's own slots.
    ConstVectors ownFlows_;
    std::size_t first_ = 0;
    std::uint32_t flowsEntity_ = UINT32_MAX;
    ConstVectors flows_;  ///< Those of `flowsEntity_`.
};

/// These are too large for the stack of a game's job.
template <class T, class... Arguments>
T& makeIn(NeighborSums& sums, const Arguments&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>);
    sums.search.resize(std::max(sums.search.size(), sizeof(T)));
    return *new (sums.search.data()) T(arguments...);
}

[[maybe_unused]] void sumNearestBatch(const Batch& batch, const NeighborQuery& query, const PointTree& tree,
                                      std::span<float> reaches, std::uint32_t* kept, NeighborSums& sums) {
    const float margin = kept ? keptMargin : firstMargin;
    auto& search = makeIn<LaneSearch>(sums, batch, query, tree);
    const FoundNeighbors& found = search.found;
    for (std::size_t first = 0; first < batch.count; first += lanes) {
        const std::size_t count = std::min(lanes, batch.count - first);
        search.find(first, load(&reaches[first], count) * splat(margin));
        store(found.sum(query, load(batch.before(Members::Position), first), first, sums), &reaches[first], count);
        for (std::size_t lane = 0; kept && lane < count; ++lane)
            for (std::size_t rank = 0, have = std::size_t(found.counts[lane]); rank < query.nearest; ++rank)
                *kept++ = rank < have ? found.ranks[rank].slot[lane] : Flock::noNeighbor;
    }
}

[[maybe_unused]] void sumKeptBatch(const Batch& batch, const NeighborQuery& query, const std::uint32_t* kept,
                                   NeighborSums& sums) {
    const ConstVectors positions = batch.flock->before[Members::Position];
    const ConstVectors flows = batch.flock->before[query.flow.value_or(Members::Velocity)];
    const std::size_t most = query.nearest;
    auto& found = makeIn<FoundNeighbors>(sums);
    for (std::size_t first = 0; first < batch.count; first += lanes) {
        found.counts.fill(0);
        for (std::size_t lane = 0; lane < std::min(lanes, batch.count - first); ++lane, kept += most) {
            std::size_t rank = 0;
            for (; rank < most && kept[rank] != Flock::noNeighbor; ++rank) {
                found.ranks[rank].position.set(lane, positions[kept[rank]]);
                found.ranks[rank].flow.set(lane, flows[kept[rank]]);
            }
            found.counts[lane] = float(rank);
        }
        found.sum(query, load(batch.before(Members::Position), first), first, sums);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void sumNearest(const Batch& batch, const NeighborQuery& query, const PointTree& tree, std::span<float> reaches,
                std::uint32_t* kept, NeighborSums& sums) {
    COVEY_KERNEL(sumNearestBatch, batch.simd)(batch, query, tree, reaches, kept, sums);
}

void sumKept(const Batch& batch, const NeighborQuery& query, const std::uint32_t* kept, NeighborSums& sums) {
    COVEY_KERNEL(sumKeptBatch, batch.simd)(batch, query, kept, sums);
}

}  // namespace covey
#endif
