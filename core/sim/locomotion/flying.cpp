// Flight, after the fixed-wing birds of Hildenbrandt, Carere and Hemelrijk (2010). The forces are per unit of mass.
// Lift acts along the body's up vector alone, so a bird has to roll before it turns. Weight pulls down, drag back, and
// the thrust of its wingbeats forward. The bird chooses its bank, lift and thrust to get the acceleration that its
// goals want, as nearly as its limits allow. At low speed its wings no longer carry it, and it hovers as a point mass.

#include "core/sim/locomotion/locomotion.h"
#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/locomotion/flying.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/locomotion/integration-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

/// Lift over drag, in level flight at the cruising speed.
constexpr float glideRatio = 8;
/// The share of the extra lift that a level turn needs and that a bird does not find. So a bank costs height.
constexpr float liftShortfall = 0.4F;
/// Left alone, it levels out with this time constant, in seconds.
constexpr float levelingSeconds = 1.5F;
/// Of its steepest dive or climb: 60°.
constexpr SinCos steepestDive{0.8660254F, 0.5F};

/// The acceleration toward its cruising speed. A bird hardly minds a speed that is a little off its own, so a flock can
/// stretch and close up along its way as freely as across it. It corrects in full from 30% off.
HWY_INLINE Floats looselyTowardCruise(Floats speed, Floats cruise) {
    const Floats off = speed * inverse(cruise) - splat(1.F);
    return towardCruise(speed, cruise) * lesser(splat(0.15F) + off * off * splat(10.F), splat(1.F));
}

/// The vertical part of `wanted`, within what its wings can climb and dive.
HWY_INLINE Floats withinClimb(Floats wanted, Floats climb, Floats speed, const Flight& flight, float seconds) {
    const Floats steepest = speed * splat(steepestDive.sin);
    const Floats rate = splat(1 / seconds);
    return clamped(wanted - climb * splat(1 / levelingSeconds), (hn::Neg(steepest) - climb) * rate,
                   (lesser(splat(flight.climbRate), steepest) - climb) * rate);
}

/// Thrust less drag and the pull of its weight, along its way. It can spread its wings to brake if its goals ask for
/// that, but not merely to keep to its cruising speed, so a dive gains speed.
HWY_INLINE Floats forwardAcceleration(Floats wanted, Floats speed, Floats cruise, Floats lift, Floats sinOfClimb) {
    const Floats pressure = greater(speed * speed * inverse(cruise * cruise), splat(0.25F));
    const Floats loadFactor = lift * splat(1 / earthGravity);
    // Half of the drag at the cruising speed is that of its body, and half comes with its lift.
    const Floats drag = (pressure + loadFactor * loadFactor / pressure) * splat(earthGravity / glideRatio / 2);
    const Floats gliding = hn::Neg(drag) - sinOfClimb * splat(earthGravity);
    return greater(wanted + looselyTowardCruise(speed, cruise), gliding + lesser(wanted, splat(0.F)) * splat(2.F));
}

[[maybe_unused]] void flyBatch(const Batch& batch) {
    const Flight& flight = known(batch.parameters->flight);
    const AgentLimits& limits = *batch.limits;
    const Agent& agent = batch.parameters->agent;
    const Floats dt = splat(batch.dt);
    const Floats zero = splat(0.F);
    const Floats one = splat(1.F);
    const Floats rolling = splat(batch.dt / (flight.rollSeconds() + batch.dt));
    const Floats responseRate = splat(1 / batch.parameters->shortestResponse);
    Integrator integrator(batch);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 velocity = load(batch.before(Members::Velocity), i);
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Lanes3 wasUp = load(batch.before(Members::Up), i);
        const Floats speed = length(velocity);
        const Floats cruise = load(&limits.cruiseSpeed[i]);
        const Floats most = load(&limits.maxAcceleration[i]);
        const Lanes3 wanted = delayedSteering(batch, i, flight.reactionTime);
        const Lanes3 hovering = wanted + heading * towardCruise(speed, cruise);
        // One that has just taken off gathers speed.
        const Floats minSpeed = lesser(load(&limits.minSpeed[i]), speed + most * dt);
        const Floats mostUpward = (splat(flight.climbRate) - velocity.y) * responseRate;
        const auto step = [&](Lanes3 acceleration) HWY_ATTR {
            acceleration.y = lesser(acceleration.y, mostUpward);
            const Lanes3 next = velocity + cutTo(acceleration, most) * dt;
            // Only one that hovers goes straight up or down.
            const Mask isUnderWay = hn::Or(minSpeed > zero, speed + speed > cruise);
            integrator.step(
                i,
                agent.plane == Plane::None ? select(isUnderWay, withinPitch(next, heading, steepestDive), next) : next,
                minSpeed);
        };
        if (agent.plane != Plane::None) {
            step(hovering);
            continue;
        }

        // The axes of the body as it would be without a bank.
        const Lanes3 left = unitOr({heading.z, zero, hn::Neg(heading.x)}, cross(wasUp, heading));
        const Lanes3 top = cross(heading, left);
        const Lanes3 steer{
            wanted.x, withinClimb(wanted.y, velocity.y, speed, flight, batch.parameters->shortestResponse), wanted.z};
        const Floats sideways = dot(steer, left);
        // Its lift makes up the vertical part that its change of speed does not give. Otherwise braking that its limits
        // refuse would only steepen its dive.
        const Floats forward = clamped(dot(wanted, heading), (minSpeed - speed) * responseRate,
                                       (load(&limits.maxSpeed[i]) - speed) * responseRate);
        const Floats upward =
            (steer.y - heading.y * forward) / greater(top.y, splat(steepestDive.cos)) + top.y * splat(earthGravity);
        // It dives by easing off its lift, and does not roll onto its back.
        const Lanes3 banked = left * sideways + top * greater(upward, splat(0.7F * earthGravity));
        const Lanes3 up = unitOr(wasUp + (banked * inverse(length(banked)) - wasUp) * rolling, top);
        const Floats cosOfBank = dot(up, top);
        const Floats lift = greater(sideways * dot(up, left) + upward * cosOfBank, zero) *
                            (one - (one - cosOfBank) * splat(liftShortfall));
        const Lanes3 winged = up * lift - top * (top.y * splat(earthGravity)) +
                              heading * forwardAcceleration(forward, speed, cruise, lift, heading.y);

        // Its wings carry all of it from half of its cruising speed, and none below a quarter.
        const Floats wingShare = clamped(speed * inverse(cruise) * splat(4.F) - one, zero, one);
        step(hovering + (winged - hovering) * wingShare);
        store(up, batch.now(Members::Up), i, batch.count - i);
    }
    integrator.finish();
}

[[maybe_unused]] void keepBankBatch(const Batch& batch) {
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 was = load(batch.before(Members::Heading), i);
        const Lanes3 heading = unitOr(load(batch.now(Members::Velocity), i), was);
        storeBody(batch, i, heading, load(batch.now(Members::Up), i));
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void FlyingLocomotion::accelerate(const Batch& batch) const { COVEY_KERNEL(flyBatch, batch.simd)(batch); }

void FlyingLocomotion::orient(const Batch& batch) const {
    if (batch.parameters->agent.plane == Plane::None)
        COVEY_KERNEL(keepBankBatch, batch.simd)(batch);
    else
        SteeredLocomotion::orient(batch);
}

}  // namespace covey
#endif
