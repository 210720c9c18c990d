// The neighbor pass. Each lane is an agent and candidates come one by one, so an agent adds up its neighbors in the
// same order at every SIMD width: a candidate that only a wider register meets adds exactly zero. For the same reason
// nothing changes by first dropping those that are out of reach of the whole register, which is done many at a time.

#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/dispatch.h"
#include "core/sim/spatial/grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/neighbors/grid_sums.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/neighbors/lane_box-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(misc-const-correctness): each sum changes in some of the variants.
/// Sums for one register of the batch, from its member `first` on.
template <bool Repels, bool Flows, bool HasCone, bool HasInner>
void sumOthers(const Batch& batch, const NeighborQuery& query, const Members& sorted,
               std::span<const std::uint32_t> others, std::size_t first, NeighborSums& sums) {
    const Members::Quantity flowing = query.flow.value_or(Members::Velocity);
    const ConstVectors positions = sorted[Members::Position];
    const ConstVectors flows = sorted[flowing];
    const Lanes3 position = load(batch.before(Members::Position), first);
    const Lanes3 heading = load(batch.before(Members::Heading), first);
    const Floats radiusSquared = load(&sums.radius[first]) * load(&sums.radius[first]);
    const float cosHalfView = query.cosHalfView.value_or(-1);
    const Floats cone = splat(cosHalfView * std::abs(cosHalfView));
    const Floats inner = splat(query.innerRadius.value_or(0));
    const Floats innerSquared = inner * inner;

    Counter count;
    Counter apart;
    Counter innerCount;
    Lanes3 offset = splat(Vec3(0));
    Lanes3 flow = offset;
    Lanes3 repulsion = offset;

    for (const std::uint32_t other : others) {
        const Lanes3 toOther = splat(positions, other) - position;
        const Floats squared = dot(toOther, toOther);
        Mask isNear = squared < radiusSquared;
        if constexpr (HasCone) {
            // Signed squares compare as the cosines do, with no root.
            const Floats ahead = dot(toOther, heading);
            isNear = hn::And(isNear, ahead * hn::Abs(ahead) >= cone * squared);
        }
        count.addWhere(isNear);
        if constexpr (HasInner) innerCount.addWhere(squared < innerSquared);
        offset = plusWhere(isNear, offset, toOther);
        if constexpr (Flows) flow = plusWhere(isNear, flow, splat(flows, other));
        if constexpr (Repels) {
            const Mask isApart = squared >= splat(stackedSquared);
            repulsion = repulsion + toOther * hn::IfThenElseZero(hn::And(isNear, isApart), splat(-1.F) / squared);
            apart.addWhere(isApart);
        }
    }

    // An agent met itself, at no distance; taking that out here is cheaper than a test of every candidate.
    const Floats self = splat(query.seesSelf ? 1.F : 0.F);
    store(count.total() - self, &sums.count[first]);
    if constexpr (HasInner) store(innerCount.total() - self, &sums.innerCount[first]);
    store(offset, sums.offset.view(), first);
    if constexpr (Flows) store(flow - load(batch.before(flowing), first) * self, sums.flow.view(), first);
    if constexpr (Repels) {
        store(repulsion, sums.repulsion.view(), first);
        store(splat(float(others.size())) - apart.total() - self, &sums.stacked[first]);
    }
}

// NOLINTEND(misc-const-correctness)

void countOthers(const Batch& batch, const NeighborQuery& query, const Members& sorted,
                 std::span<const std::uint32_t> others, std::size_t first, NeighborSums& sums) {
    const ConstVectors positions = sorted[Members::Position];
    const Lanes3 position = load(batch.before(Members::Position), first);
    const Floats radiusSquared = load(&sums.radius[first]) * load(&sums.radius[first]);
    Counter count;
    for (const std::uint32_t other : others) {
        const Lanes3 toOther = splat(positions, other) - position;
        count.addWhere(dot(toOther, toOther) < radiusSquared);
    }
    store(count.total() - splat(query.seesSelf ? 1.F : 0.F), &sums.count[first]);
}

/// The slots of the runs, in their order, that are within the box's reach.
HWY_INLINE std::span<const std::uint32_t> slotsNear(const LaneBox& box, ConstVectors positions,
                                                    std::span<const Grid::Run> runs,
                                                    std::vector<std::uint32_t>& slots) {
    std::size_t most = lanes;
    for (const Grid::Run run : runs) most += run.end - run.begin;
    if (slots.size() < most) slots.resize(2 * most);
    std::uint32_t* end = slots.data();
    for (const Grid::Run run : runs)
        for (std::uint32_t slot = run.begin; slot < run.end; slot += lanes)
            end = appendWhere(hn::And(box.reaches(load(positions, slot)), firstLanes(run.end - slot)), slot, end);
    return {slots.data(), end};
}

/// The variant of `sumOthers` for these values of its template's arguments. The first few may be `Chosen` already.
template <bool... Chosen>
auto variantFor(const std::array<bool, 4>& flags) {
    if constexpr (sizeof...(Chosen) == 4)
        return sumOthers<Chosen...>;
    else
        return flags[sizeof...(Chosen)] ? variantFor<Chosen..., true>(flags) : variantFor<Chosen..., false>(flags);
}

[[maybe_unused]] void sumBatch(const Batch& batch, const NeighborQuery& query, const Grid& grid, const Members& sorted,
                               NeighborSums& sums) {
    auto sum = variantFor<>(
        {query.needsRepulsion, query.flow.has_value(), query.cosHalfView.has_value(), query.innerRadius.has_value()});
    if (query.onlyCounts) sum = countOthers;
    BatchColumn<std::uint32_t> cells;
    if (!query.isOwnGrid)
        grid.cellsOf(batch.before(Members::Position), std::span(cells).first(batch.count), batch.simd);
    for (std::size_t member = 0; query.isOwnGrid && member < batch.count; ++member)
        cells[member] = grid.cellOfSlot(batch.first + member);
    const Floats reachSquared = splat(std::max(query.radius * query.radius, stackedSquared));
    Grid::Runs runs;
    for (std::size_t first = 0; first < batch.count;) {
        // A register takes members that follow each other along one row. The next one overwrites its spare lanes.
        const std::size_t limit = std::min(first + lanes, batch.count);
        std::size_t end = first + 1;
        while (end < limit && cells[end] >= cells[end - 1] && grid.inSameRow(cells[first], cells[end])) ++end;
        const LaneBox box(load(batch.before(Members::Position), first), firstLanes(end - first), reachSquared);
        const std::span near = grid.runsNear(cells[first], cells[end - 1], query.radius, runs);
        sum(batch, query, sorted, slotsNear(box, sorted[Members::Position], near, sums.candidates), first, sums);
        first = end;
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void sumOverGrid(const Batch& batch, const NeighborQuery& query, const Grid& grid, const Members& sorted,
                 NeighborSums& sums) {
    COVEY_KERNEL(sumBatch, batch.simd)(batch, query, grid, sorted, sums);
}

}  // namespace covey
#endif
