// The simple vehicle of Reynolds (1999), integrated by semi-implicit Euler. The steering is cut to the acceleration
// limit, and the new velocity to the limits of speed and turn. Heading and up stay unit vectors, square to each other.

#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/blend.h"

#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/locomotion/steered.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/context/tick_context.h"
#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

constexpr float earthGravity = 9.81F;  // m/s²
constexpr float steepestLean = 1.4F;   // The tangent of about 55 degrees.
constexpr float leanSeconds = 0.25F;

bool limitsTurnOf(const Batch& batch) {
    return std::ranges::any_of(batch.plan->ownLimits,
                               [](const LimitBindings& own) { return own.maxTurnRate.has_value(); }) ||
           std::ranges::any_of(batch.parameters->limits,
                               [](const StateLimits& limits) { return limits.turnRate < everywhere; });
}

[[maybe_unused]] void advanceBatch(const Batch& batch, const Steering& steering) {
    const Agent& agent = batch.parameters->agent;
    const AgentLimits& limits = *batch.limits;
    const bool limitsTurn = limitsTurnOf(batch);
    const bool hasPhysics = agent.gravity != 0 || agent.drag != 0;
    const Lanes3 fall = splat(worldUp * agent.freeAxes() * (-agent.gravity * batch.dt));
    // Implicit, so that no drag and no tick is large enough to turn it round.
    const Floats kept = splat(1 / (1 + agent.drag * batch.dt));
    const Floats dt = splat(batch.dt);
    Floats farthest = splat(0.F);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Lanes3 steer = load(steering.sum.view(), i);
        Lanes3 velocity = load(batch.before(Members::Velocity), i);
        if (batch.plan->blend == Blend::Direction)
            velocity = unitOr(heading + steer, heading) * length(velocity);
        else
            velocity = velocity + cutTo(steer, load(&limits.maxAcceleration[i])) * dt;
        if (hasPhysics) velocity = (velocity + fall) * kept;

        const Floats speed = length(velocity);
        Lanes3 direction = select(speed > splat(1e-10F), velocity * inverse(speed), heading);
        const Floats allowed = hn::Min(hn::Max(speed, load(&limits.minSpeed[i])), load(&limits.maxSpeed[i]));
        Mask isCut = allowed != speed;
        if (limitsTurn) {
            const Mask isTooSharp = dot(direction, heading) < load(&limits.turnCos[i]);
            // What is left of a turn straight back is rounding error, so that one goes to the side.
            const Lanes3 aside = across(direction, heading);
            const Lanes3 side = cross(load(batch.before(Members::Up), i), heading);
            const Lanes3 toward = unitOr(select(dot(aside, aside) > splat(1e-9F), across(aside, heading), side), side);
            direction =
                select(isTooSharp, heading * load(&limits.turnCos[i]) + toward * load(&limits.turnSin[i]), direction);
            isCut = hn::Or(isCut, isTooSharp);
        }
        velocity = settled(select(isCut, direction * allowed, velocity));
        store(velocity, batch.now(Members::Velocity), i, batch.count - i);
        const Lanes3 position = load(batch.before(Members::Position), i) + velocity * dt;
        store(position, batch.now(Members::Position), i, batch.count - i);
        const Floats largest = hn::Max(hn::Max(hn::Abs(position.x), hn::Abs(position.y)), hn::Abs(position.z));
        farthest = hn::Max(farthest, hn::IfThenElseZero(hn::FirstN(FloatTag(), batch.count - i), largest));
    }
    if (needsCompensation(hn::GetLane(hn::MaxOfLanes(FloatTag(), farthest)), batch.dt))
        batch.commands->needsRemainders = true;
}

HWY_INLINE Floats withinLean(Floats lean) { return hn::Min(hn::Max(lean, splat(-steepestLean)), splat(steepestLean)); }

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

void SteeredLocomotion::move(const Batch& batch) const {
    COVEY_KERNEL(advanceBatch, batch.simd)(batch, *batch.steering);

    const WindField& windField = batch.context->windField();
    const Vec3 share = batch.parameters->agent.freeAxes() * (batch.parameters->agent.wind * batch.dt);
    if (batch.flock->now.hasRemainders()) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            const Vec3 drift = windField.isStill() ? Vec3(0) : windField.velocityAt(batch.position(i)) * share;
            batch.moveBy(i, batch.now(Members::Velocity)[i] * batch.dt + drift);
        }
        return;
    }
    const Vectors<float> positions = batch.now(Members::Position);
    for (std::size_t i = 0; !windField.isStill() && i < batch.count; ++i)
        positions.set(i, positions[i] + windField.velocityAt(batch.position(i)) * share);
}

void SteeredLocomotion::orient(const Batch& batch) const { COVEY_KERNEL(orientBatch, batch.simd)(batch); }

}  // namespace covey
#endif
