// The neighbor pass. Each lane is an agent and candidates come one by one, so an agent adds up its neighbors in the
// same order at every SIMD width: a candidate that only a wider register meets adds exactly zero.
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/dispatch.h"
#include "core/sim/spatial/grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/neighbors/grid_sums.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

// NOLINTBEGIN(misc-const-correctness): each sum changes in some of the variants.
/// Sums for one register of the batch, from its member `first` on.
template <bool Repels, bool Flows, bool HasCone, bool HasInner>
void sumRuns(const Batch& batch, const NeighborQuery& query, const Members& sorted, std::span<const Grid::Run> runs,
             std::size_t first, NeighborSums& sums) {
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

    Floats count = splat(0.F);
    Floats stacked = count;
    Floats innerCount = count;
    Lanes3 offset = splat(Vec3(0));
    Lanes3 flow = offset;
    Lanes3 repulsion = offset;
    for (const Grid::Run run : runs) {
        for (std::size_t other = run.begin; other < run.end; ++other) {
            const Lanes3 toOther = splat(positions[other]) - position;
            const Floats squared = dot(toOther, toOther);
            Mask isNear = squared < radiusSquared;
            if constexpr (HasCone) {
                // Signed squares compare as the cosines do, with no root.
                const Floats ahead = dot(toOther, heading);
                isNear = hn::And(isNear, ahead * hn::Abs(ahead) >= cone * squared);
            }
            count = plusWhere(isNear, count, splat(1.F));
            if constexpr (HasInner) innerCount = plusWhere(squared < innerSquared, innerCount, splat(1.F));
            offset = plusWhere(isNear, offset, toOther);
            if constexpr (Flows) flow = plusWhere(isNear, flow, splat(flows[other]));
            if constexpr (Repels) {
                repulsion = repulsion +
                            toOther * hn::IfThenElseZero(isNear, splat(-1.F) / greater(squared, splat(stackedSquared)));
                stacked = plusWhere(squared < splat(stackedSquared), stacked, splat(1.F));
            }
        }
    }

    // An agent met itself, at no distance; taking that out here is cheaper than a test of every candidate.
    const Floats self = splat(query.seesSelf ? 1.F : 0.F);
    store(count - self, &sums.count[first]);
    if constexpr (HasInner) store(innerCount - self, &sums.innerCount[first]);
    store(offset, sums.offset.view(), first);
    if constexpr (Flows) store(flow - load(batch.before(flowing), first) * self, sums.flow.view(), first);
    if constexpr (Repels) {
        store(repulsion, sums.repulsion.view(), first);
        store(stacked - self, &sums.stacked[first]);
    }
}

// NOLINTEND(misc-const-correctness)

void countRuns(const Batch& batch, const NeighborQuery& query, const Members& sorted, std::span<const Grid::Run> runs,
               std::size_t first, NeighborSums& sums) {
    const ConstVectors positions = sorted[Members::Position];
    const Lanes3 position = load(batch.before(Members::Position), first);
    const Floats radiusSquared = load(&sums.radius[first]) * load(&sums.radius[first]);
    Floats count = splat(query.seesSelf ? -1.F : 0.F);
    for (const Grid::Run run : runs) {
        for (std::size_t other = run.begin; other < run.end; ++other) {
            const Lanes3 toOther = splat(positions[other]) - position;
            count = plusWhere(dot(toOther, toOther) < radiusSquared, count, splat(1.F));
        }
    }
    store(count, &sums.count[first]);
}

/// The variant of `sumRuns` for these values of its template's arguments. The first few may be `Chosen` already.
template <bool... Chosen>
auto variantFor(const std::array<bool, 4>& flags) {
    if constexpr (sizeof...(Chosen) == 4)
        return sumRuns<Chosen...>;
    else
        return flags[sizeof...(Chosen)] ? variantFor<Chosen..., true>(flags) : variantFor<Chosen..., false>(flags);
}

[[maybe_unused]] void sumBatch(const Batch& batch, const NeighborQuery& query, const Grid& grid, const Members& sorted,
                               NeighborSums& sums) {
    auto sum = variantFor<>(
        {query.needsRepulsion, query.flow.has_value(), query.cosHalfView.has_value(), query.innerRadius.has_value()});
    if (query.onlyCounts) sum = countRuns;
    BatchColumn<std::uint32_t> cells;
    grid.cellsOf(batch.before(Members::Position), std::span(cells).first(batch.count));
    Grid::Runs runs;
    for (std::size_t first = 0; first < batch.count;) {
        // A register takes members that follow each other along one row. The next one overwrites its spare lanes.
        const std::size_t limit = std::min(first + lanes, batch.count);
        std::size_t end = first + 1;
        while (end < limit && cells[end] >= cells[end - 1] && grid.inSameRow(cells[first], cells[end])) ++end;
        sum(batch, query, sorted, grid.runsNear(cells[first], cells[end - 1], query.radius, runs), first, sums);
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
