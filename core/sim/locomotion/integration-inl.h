// The end of a tick's integration, which is the same however a body's acceleration came about: gravity and drag, the
// limits of speed and turn, and the step. Highway includes this once for each target, hence the guard.
#if defined(COVEY_SIM_LOCOMOTION_INTEGRATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef COVEY_SIM_LOCOMOTION_INTEGRATION_INL_H
#undef COVEY_SIM_LOCOMOTION_INTEGRATION_INL_H
#else
#define COVEY_SIM_LOCOMOTION_INTEGRATION_INL_H
#endif

#include "core/sim/simd/lanes-inl.h"
#include "core/sim/steering/blend.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {

inline bool limitsTurnOf(const Batch& batch) {
    return std::ranges::any_of(batch.plan->ownLimits,
                               [](const LimitBindings& own) { return own.maxTurnRate.has_value(); }) ||
           std::ranges::any_of(batch.parameters->limits,
                               [](const StateLimits& limits) { return limits.turnRate < everywhere; });
}

class Integrator {
public:
    HWY_INLINE explicit Integrator(const Batch& batch)
        : fall_(splat(worldUp * batch.parameters->agent.freeAxes() * (-batch.parameters->agent.gravity * batch.dt))),
          kept_(splat(1 / (1 + batch.parameters->agent.drag * batch.dt))),
          batch_(&batch),
          limitsTurn_(limitsTurnOf(batch)),
          hasPhysics_(batch.parameters->agent.gravity != 0 || batch.parameters->agent.drag != 0) {}

    /// Stores the velocities and positions of the register that begins at member `i`.
    HWY_INLINE void step(std::size_t i, Lanes3 velocity, Floats minSpeed) {
        const Batch& batch = *batch_;
        const AgentLimits& limits = *batch.limits;
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        if (hasPhysics_) velocity = (velocity + fall_) * kept_;

        const Floats speed = length(velocity);
        Lanes3 direction = select(speed > splat(1e-10F), velocity * inverse(speed), heading);
        const Floats allowed = clamped(speed, minSpeed, load(&limits.maxSpeed[i]));
        Mask isCut = allowed != speed;
        if (limitsTurn_) {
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
        const Lanes3 position = load(batch.before(Members::Position), i) + velocity * splat(batch.dt);
        store(position, batch.now(Members::Position), i, batch.count - i);
        const Floats largest = greater(greater(hn::Abs(position.x), hn::Abs(position.y)), hn::Abs(position.z));
        farthest_ = greater(farthest_, hn::IfThenElseZero(hn::FirstN(FloatTag(), batch.count - i), largest));
    }

    /// After the last register.
    HWY_INLINE void finish() const {
        if (needsCompensation(hn::GetLane(hn::MaxOfLanes(FloatTag(), farthest_)), batch_->dt))
            batch_->commands->needsRemainders = true;
    }

private:
    Lanes3 fall_;
    Floats kept_;  ///< Drag is implicit, so that no drag and no tick is large enough to turn a body round.
    Floats farthest_ = splat(0.F);
    const Batch* batch_;
    bool limitsTurn_;
    bool hasPhysics_;
};

/// Stores a register's headings, and the unit vectors square to them that are nearest to `wantedUp`.
HWY_INLINE void storeBody(const Batch& batch, std::size_t i, const Lanes3& heading, const Lanes3& wantedUp) {
    const Lanes3 up = across(wantedUp, heading);
    // If it now heads where its back pointed, its old heading is square to that.
    const Lanes3 upright =
        select(dot(up, up) > splat(1e-6F), up, across(load(batch.before(Members::Heading), i), heading));
    store(heading, batch.now(Members::Heading), i, batch.count - i);
    store(settled(unitOr(upright, load(batch.before(Members::Up), i))), batch.now(Members::Up), i, batch.count - i);
}

/// The acceleration that a flyer or a swimmer acts on in this tick: that of its goals, a reaction time late.
HWY_INLINE Lanes3 delayedSteering(const Batch& batch, std::size_t i, float reactionTime) {
    Lanes3 steer = load(batch.steering->sum.view(), i);
    if (batch.plan->blend == Blend::Direction) {
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        steer = (unitOr(heading + steer, heading) - heading) *
                (load(&batch.limits->cruiseSpeed[i]) * splat(1 / batch.parameters->shortestResponse));
    }
    const Vectors<float> column = batch.flock->now[known(batch.plan->columns.delayedSteering)].from(batch.first);
    const Lanes3 was = load(column, i);
    const Lanes3 now = settled(was + (cutTo(steer, load(&batch.limits->maxAcceleration[i])) - was) *
                                         splat(batch.dt / (reactionTime + batch.dt)));
    store(now, column, i, batch.count - i);
    return now;
}

/// The same speed, no steeper than the angle.
HWY_INLINE Lanes3 withinPitch(const Lanes3& velocity, const Lanes3& heading, SinCos steepest) {
    const Floats zero = splat(0.F);
    const Floats speed = length(velocity);
    const Lanes3 level =
        unitOr({velocity.x, zero, velocity.z}, unitOr({heading.x, zero, heading.z}, splat(Vec3(1, 0, 0))));
    const Lanes3 cut{level.x * splat(steepest.cos), hn::CopySign(splat(steepest.sin), velocity.y),
                     level.z * splat(steepest.cos)};
    return select(hn::Abs(velocity.y) > speed * splat(steepest.sin), cut * speed, velocity);
}

/// The acceleration along its way that brings it back to its cruising speed in about a second. Below that speed it
/// fades with the speed itself, so that a goal can bring the body to rest.
HWY_INLINE Floats towardCruise(Floats speed, Floats cruise) {
    return (cruise - speed) * lesser(speed * inverse(cruise), splat(1.F));
}

}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
