#include "core/sim/steering/response.h"

#include "core/sim/simd/vectorized.h"

namespace covey {

void pushAllToward(const Batch& batch, const BatchColumn<float>& speeds, BatchVectors& push) {
    const Vectors<float> pushes = push.view();
    for (std::size_t member = 0; batch.avoidance && member < batch.count; ++member)
        if (batch.weights[member] != 0) pushes.set(member, wayRound(batch, member, pushes[member], speeds[member]));
    if (batch.plan->blend != Blend::Direction)
        vectorized(batch.simd, batch.count,
                   [pushes, responder = Responder(batch), speeds = speeds.data()](std::size_t i) {
                       pushes.set(i, responder.toward(i, pushes[i], speeds[i]));
                   });
    dropWeightless(batch, push);
}

void dropWeightless(const Batch& batch, BatchVectors& push) {
    vectorized(batch.simd, batch.count, [pushes = push.view(), weights = batch.weights](std::size_t i) {
        const Vec3 own = pushes[i];
        pushes.set(i, weights[i] == 0 ? Vec3(0) : own);
    });
}

Vec3 pushToRest(const Batch& batch, std::size_t member, Vec3 offset, Vec3 drift, float shortBy, float seconds,
                float speed, ObstacleAvoidance::Heed heed) {
    const SpeedBudget budget = speedBudgetOf(batch, member, seconds);
    const float distance = std::max(glm::length(offset) - shortBy, 0.F);
    // Slow enough that the point lies outside its tightest circle, or it would orbit.
    const float turnRate = batch.limits->turnRate[member];
    const float closing = std::min({budget.maxSpeed, speed, budget.toStopIn(distance),
                                    turnRate < everywhere ? distance * turnRate / 3 : everywhere});
    // Within rounding of the point, its direction is noise.
    const bool isThere = distance < 1e-4F + 1e-6F * glm::length(batch.position(member));
    const Vec3 wanted = cutTo(drift + (isThere ? Vec3(0) : unitOr(offset, Vec3(0)) * closing), budget.maxSpeed);
    speed = glm::length(wanted);
    const Vec3 push = pushToward(batch, member, wayRound(batch, member, unitOr(wanted, Vec3(0)), speed, distance, heed),
                                 speed, seconds);
    const Agent& agent = batch.parameters->agent;
    if (agent.gravity == 0 || batch.plan->blend == Blend::Direction) return push;
    // It bears its own weight, or it would come to rest below the point.
    return cutTo(push + worldUp * agent.freeAxes() * (agent.gravity / gainOf(batch, member)),
                 batch.limits->maxAcceleration[member]);
}

}  // namespace covey
