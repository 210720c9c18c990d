// The simple vehicle of Reynolds (1999), integrated by semi-implicit Euler. The steering is cut to the acceleration
// limit, and the new velocity to the limits of speed and turn. Heading and up stay unit vectors, square to each other.

#include "core/sim/locomotion/drift.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/blend.h"

#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/locomotion/steered.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/integration-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

constexpr float steepestLean = 1.4F;  // The tangent of about 55 degrees.
constexpr float leanSeconds = 0.25F;

[[maybe_unused]] void advanceBatch(const Batch& batch, const Steering& steering) {
    Integrator integrator(batch);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Lanes3 steer = load(steering.sum.view(), i);
        Lanes3 velocity = load(batch.before(Members::Velocity), i);
        if (batch.plan->blend == Blend::Direction)
            velocity = unitOr(heading + steer, heading) * length(velocity);
        else
            velocity = velocity + cutTo(steer, load(&batch.limits->maxAcceleration[i])) * splat(batch.dt);
        integrator.step(i, velocity, load(&batch.limits->minSpeed[i]));
    }
    integrator.finish();
}

HWY_INLINE Floats withinLean(Floats lean) { return lesser(greater(lean, splat(-steepestLean)), splat(steepestLean)); }

[[maybe_unused]] void orientBatch(const Batch& batch) {
    const Agent& agent = batch.parameters->agent;
    const Floats banking = splat(agent.plane == Plane::None ? agent.banking / (earthGravity * batch.dt) : 0);
    const Floats easing = splat(batch.dt / (leanSeconds + batch.dt));
    // A solid one that is only jostled keeps its heading, unless a turn limit ties its velocity to that.
    const float jostle = agent.solid && !limitsTurnOf(batch) ? 0.05F * agent.maxSpeed : 0;
    const Floats jostleSquared = splat(jostle * jostle);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 was = load(batch.before(Members::Heading), i);
        const Lanes3 velocity = load(batch.now(Members::Velocity), i);
        const Lanes3 heading = select(dot(velocity, velocity) < jostleSquared, was, unitOr(velocity, was));
        // Its back turns toward the sum of the lift that holds it up and the pull that turns it.
        const Lanes3 pull = (heading - was) * (dot(velocity, heading) * banking);
        const Lanes3 wanted = splat(agent.levelUp()) + Lanes3{withinLean(pull.x), splat(0.F), withinLean(pull.z)};
        const Lanes3 wasUp = load(batch.before(Members::Up), i);
        storeBody(batch, i, heading, wasUp + (wanted - wasUp) * easing);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void SteeredLocomotion::accelerate(const Batch& batch) const {
    COVEY_KERNEL(advanceBatch, batch.simd)(batch, *batch.steering);
}

void SteeredLocomotion::move(const Batch& batch) const {
    accelerate(batch);

    const Vec3 share = batch.parameters->agent.freeAxes() * (batch.parameters->agent.wind * batch.dt);
    if (batch.flock->now.hasRemainders()) {
        for (std::size_t i = 0; i < batch.count; ++i)
            batch.moveBy(i, batch.now(Members::Velocity)[i] * batch.dt + carryByWind(batch, i, share));
        return;
    }
    const Vectors<float> positions = batch.now(Members::Position);
    for (std::size_t i = 0; !batch.context->windField().isStill() && i < batch.count; ++i)
        positions.set(i, positions[i] + carryByWind(batch, i, share));
}

void SteeredLocomotion::orient(const Batch& batch) const { COVEY_KERNEL(orientBatch, batch.simd)(batch); }

}  // namespace covey
#endif
