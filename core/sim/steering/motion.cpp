#include "core/sim/steering/motion.h"

#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/steering/motion.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

constexpr float earthGravity = 9.81F;  // m/s²
constexpr float steepestLean = 1.4F;   // The tangent of about 55 degrees.
constexpr float leanSeconds = 0.25F;

[[maybe_unused]] void blendBatch(const Batch& batch, const BatchVectors& push, Steering& steering) {
    const Agent& agent = batch.plan->agent;
    const Blend blend = batch.plan->blend;
    const Lanes3 axes = splat(agent.freeAxes());
    const Floats mass = splat(blend == Blend::Direction ? 1 : agent.mass);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 free = load(push.view(), i) * axes;
        Lanes3 added =
            (blend == Blend::Direction ? unitOr(free, splat(Vec3(0))) : free) * (load(batch.weights + i) / mass);
        if (blend == Blend::Priority) {
            const Floats spent = load(&steering.spent[i]);
            added = cutTo(added, hn::Max(load(&batch.can->maxAcceleration[i]) - spent, splat(0.F)));
            store(spent + length(added), &steering.spent[i]);
        }
        store(load(steering.sum.view(), i) + added, steering.sum.view(), i);
    }
}

bool limitsTurnOf(const Batch& batch) {
    return std::ranges::any_of(batch.plan->limits, [](const Limits& limits) { return limits.turnRate < everywhere; });
}

[[maybe_unused]] void advanceBatch(const Batch& batch, const Steering& steering) {
    const Agent& agent = batch.plan->agent;
    const Abilities& can = *batch.can;
    const bool limitsTurn = limitsTurnOf(batch);
    const bool hasPhysics = agent.gravity != 0 || agent.drag != 0;
    const Lanes3 fall = splat(worldUp * agent.freeAxes() * (-agent.gravity * batch.dt));
    // Implicit, so that no drag and no tick is large enough to turn it round.
    const Floats kept = splat(1 / (1 + agent.drag * batch.dt));
    const Floats dt = splat(batch.dt);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Lanes3 steer = load(steering.sum.view(), i);
        Lanes3 velocity = load(batch.before(Members::Velocity), i);
        if (batch.plan->blend == Blend::Direction)
            velocity = unitOr(heading + steer, heading) * length(velocity);
        else
            velocity = velocity + cutTo(steer, load(&can.maxAcceleration[i])) * dt;
        if (hasPhysics) velocity = (velocity + fall) * kept;

        const Floats speed = length(velocity);
        Lanes3 direction = select(speed > splat(1e-10F), velocity * inverse(speed), heading);
        const Floats allowed = hn::Min(hn::Max(speed, load(&can.minSpeed[i])), load(&can.maxSpeed[i]));
        Mask isCut = allowed != speed;
        if (limitsTurn) {
            const Mask isTooSharp = dot(direction, heading) < load(&can.turnCos[i]);
            // What is left of a turn straight back is rounding error, so that one goes to the side.
            const Lanes3 aside = across(direction, heading);
            const Lanes3 side = cross(load(batch.before(Members::Up), i), heading);
            const Lanes3 toward = unitOr(select(dot(aside, aside) > splat(1e-9F), across(aside, heading), side), side);
            direction = select(isTooSharp, heading * load(&can.turnCos[i]) + toward * load(&can.turnSin[i]), direction);
            isCut = hn::Or(isCut, isTooSharp);
        }
        velocity = settled(select(isCut, direction * allowed, velocity));
        store(velocity, batch.now(Members::Velocity), i, batch.count - i);
        store(load(batch.before(Members::Position), i) + velocity * dt, batch.now(Members::Position), i,
              batch.count - i);
    }
}

HWY_INLINE Floats withinLean(Floats lean) { return hn::Min(hn::Max(lean, splat(-steepestLean)), splat(steepestLean)); }

[[maybe_unused]] void orientBatch(const Batch& batch) {
    const Agent& agent = batch.plan->agent;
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
        const Lanes3 up = across(wasUp + (wanted - wasUp) * easing, heading);
        // If it now heads where its back pointed, its old heading is square to that.
        const Lanes3 upright = select(dot(up, up) > splat(1e-6F), up, across(was, heading));
        store(heading, batch.now(Members::Heading), i, batch.count - i);
        store(settled(unitOr(upright, wasUp)), batch.now(Members::Up), i, batch.count - i);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void Steering::clear(const Batch& batch) {
    for (BatchColumn<float>* column : {&sum.x, &sum.y, &sum.z, &spent})
        std::fill_n(column->begin(), batch.count + maxLanes, 0.F);
}

void blendIn(const Batch& batch, const BatchVectors& push, Steering& steering) {
    COVEY_KERNEL(blendBatch, batch.simd)(batch, push, steering);
}

void advance(const Batch& batch, const Steering& steering) { COVEY_KERNEL(advanceBatch, batch.simd)(batch, steering); }

void orient(const Batch& batch) { COVEY_KERNEL(orientBatch, batch.simd)(batch); }

}  // namespace covey
#endif
