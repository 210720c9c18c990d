// The formulas of separate, align and cohere, as docs/motion.md gives them. The linear ones are frozen: no release may
// change their bits.

#include "core/sim/goals/flocking/flocking_kernel.h"

#include "core/sim/simd/dispatch.h"
#include "core/sim/steering/response.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/goals/flocking/flocking_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

/// A neighbor at distance d repels by radius / d - d / radius, which fades to nothing at the edge and so cannot jitter.
/// With no radius, by 1 at two body widths, falling as 1 / d; of the nearest few, that is the mean.
HWY_INLINE Lanes3 separation(const Agent& agent, const NeighborQuery& query, const NeighborSums& sums, std::size_t i) {
    const Lanes3 repulsion = load(sums.repulsion.view(), i);
    if (query.repulsionRadius < everywhere) return repulsion * splat(query.repulsionRadius);
    if (std::isinf(query.radius))
        return repulsion * splat(4 * agent.radius / float(std::max<std::size_t>(query.nearest, 1)));
    const Floats radius = load(&sums.radius[i]);
    return repulsion * radius + load(sums.offset.view(), i) * (splat(1.F) / radius);
}

/// The distance from the neighbors' middle at which cohesion is at its strongest.
float cohesionRange(const Agent& agent, const NeighborQuery& query) {
    if (!std::isinf(query.radius)) return query.radius;
    const float turningRadius = agent.maxSpeed * agent.maxSpeed / std::max(agent.maxAcceleration, 1e-3F);
    return std::max(query.nearest > 0 ? 8 * agent.radius : turningRadius, 1e-3F);
}

[[maybe_unused]] void pushBatch(const Batch& batch, FlockingRule rule, Response response, const NeighborQuery& query,
                                const NeighborSums& sums, BatchVectors& push) {
    const Agent& agent = batch.parameters->agent;

    const bool isNatural = response == Response::Natural;
    const float range = cohesionRange(agent, query);

    const Floats slowestPerWeight = splat(batch.parameters->shortestResponse / agent.mass);

    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Floats most = load(&batch.limits->maxAcceleration[i]);
        const Floats count = load(&sums.count[i]);
        Lanes3 result = load(rule == FlockingRule::Align ? sums.flow.view() : sums.offset.view(), i);
        if (rule == FlockingRule::Separate) {
            result = isNatural ? separation(agent, query, sums, i) * most : result * splat(-1.F);
        } else if (rule == FlockingRule::Cohere) {
            result = result * inverse(count);
            // By the square of the distance: it fetches stragglers, but does not squeeze the flock into a ball.
            const Floats reach = query.ownRadius ? load(&sums.radius[i]) : splat(range);
            if (isNatural) result = result * (length(result) * most * (splat(1.F) / (reach * reach)));
        } else if (batch.plan->blend != Blend::Direction) {
            result = result * inverse(count) - load(batch.steeredVelocities(), i);
            // As `responseTime` does.
            if (isNatural)
                result = result *
                         inverse(greater(splat(responseSeconds), hn::Abs(load(batch.weights + i)) * slowestPerWeight));
        }
        store(onlyWhere(count > splat(0.F), isNatural ? cutTo(result, most) : result), push.view(), i);
    }
}

[[maybe_unused]] void scaleLengthwiseBatch(const Batch& batch, float factor, BatchVectors& push) {
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Lanes3 whole = load(push.view(), i);
        store(whole + heading * (dot(whole, heading) * splat(factor - 1)), push.view(), i);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void scaleLengthwise(const Batch& batch, float factor, BatchVectors& push) {
    if (factor != 1) COVEY_KERNEL(scaleLengthwiseBatch, batch.simd)(batch, factor, push);
}

void pushFromNeighbors(const Batch& batch, FlockingRule rule, Response response, const NeighborQuery& query,
                       const NeighborSums& sums, BatchVectors& push) {
    COVEY_KERNEL(pushBatch, batch.simd)(batch, rule, response, query, sums, push);
    if (rule != FlockingRule::Separate || response != Response::Natural) return;
    // Agents on one point have no direction away from each other, so each takes its own.
    const Agent& agent = batch.parameters->agent;
    if (std::count(sums.stacked.begin(), sums.stacked.begin() + std::ptrdiff_t(batch.count), 0.F) ==
        std::ptrdiff_t(batch.count))
        return;
    for (std::size_t i = 0; i < batch.count; ++i) {
        if (sums.stacked[i] == 0) continue;
        push.view().set(i, batch.plan->tieBreaks.of(batch.index(i)).of(batch.tick).direction(agent.freeAxes()) *
                               batch.limits->maxAcceleration[i]);
    }
}

}  // namespace covey
#endif
