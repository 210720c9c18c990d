#include "core/sim/locomotion/drift.h"

#include <cfloat>

#include "core/sim/context/tick_context.h"

namespace covey {

Vec3 carryByWind(const Batch& batch, std::size_t member, Vec3 share) {
    const Vec3 way = batch.context->windField().driftFrom(batch.position(member), share);
    if (way != Vec3(0)) batch.attribute(known(batch.plan->columns.drift), member) = way / batch.dt;
    return way;
}

void correctDrift(const Batch& batch) {
    const std::optional<Column<Vec3>> column = batch.plan->columns.drift;
    for (std::size_t member = 0; column && member < batch.count; ++member) {
        Vec3& drift = batch.attribute(*column, member);
        if (drift == Vec3(0) || batch.flock->jumped[batch.first + member] != 0) continue;
        const Vec3 position = batch.now(Members::Position)[member];
        const Vec3 actual = (position - batch.position(member)) / batch.dt - batch.now(Members::Velocity)[member];
        // A difference of places is coarse far from the origin, so it counts only beyond their rounding.
        const float rounding = 2 * FLT_EPSILON * (largestPart(glm::abs(position)) + 1) / batch.dt;
        if (largestPart(glm::abs(actual - drift)) > rounding) drift = actual;
    }
}

void startDrift(WorldState& world, const WindField& windField) {
    if (windField.isStill()) return;
    for (Flock& flock : world.flocks) {
        const std::optional<Column<Vec3>> column = flock.plan->columns.drift;
        if (!column || flock.plan->isKinematic()) continue;
        const Vec3 share = flock.parameters.agent.freeAxes() * flock.parameters.agent.wind;
        for (std::size_t slot = 0; slot < flock.count(); ++slot)
            if (flock.jumped[slot] != 0 && flock.now[*column][slot] == Vec3(0))
                flock.before[*column][slot] = flock.now[*column][slot] =
                    windField.velocityAt(flock.now[Members::Position][slot]) * share;
    }
}

}  // namespace covey
