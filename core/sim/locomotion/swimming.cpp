// Swimming by burst and coast. A fish is a point mass that answers its goals a reaction time late. On top of that its
// speed rises in each kick and falls between two, by amounts that cancel, so its goals still set its mean speed.

#include "core/sim/locomotion/locomotion.h"
#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/locomotion/swimming.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/locomotion/integration-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

/// The share of the time from one kick to the next that the burst takes.
constexpr float burstShare = 0.35F;

/// A number from 0 to 1 for each member. Multiples of an irrational `fraction` of 2³² fill that range evenly.
HWY_INLINE Floats spreadByIndex(const Batch& batch, std::size_t first, std::uint32_t fraction) {
    std::array<float, lanes> shares{};
    for (std::size_t lane = 0; lane < std::min(lanes, batch.count - first); ++lane)
        shares[lane] = float((batch.index(first + lane) * fraction) >> 8U) * 0x1p-24F;
    return load(shares.data());
}

/// Moves each member on in its cycle, and returns the share of its speed that it gains in a second.
HWY_INLINE Floats kick(const Batch& batch, std::size_t i, const Swimming& swimming, Floats speedInCruises) {
    constexpr std::uint32_t goldenRatio = 0x9e3779b9;
    constexpr std::uint32_t rootOfTwo = 0x6a09e667;
    const Floats one = splat(1.F);
    // Each has its own pace, and kicks faster when it hurries. A cycle takes at least eight ticks.
    const Floats pace = splat(0.8F) + spreadByIndex(batch, i, rootOfTwo) * splat(0.4F);
    const Floats rate = lesser(pace * splat(swimming.kickRate) * clamped(speedInCruises - splat(0.3F), one, splat(2.F)),
                               splat(0.125F / batch.dt));
    float* kicks = &batch.attribute(known(batch.plan->columns.kick), i);
    const Floats done = load(kicks) + rate * splat(batch.dt);
    store(done - hn::Floor(done), kicks, batch.count - i);
    const Floats own = done + spreadByIndex(batch, i, goldenRatio);
    const Floats inBurst = lesser((own - hn::Floor(own)) * splat(1 / burstShare), one);
    const Floats thrust = inBurst * (one - inBurst) * splat(6 / burstShare);  // Its mean over a cycle is 1.
    return (thrust - one) * rate * splat(swimming.coasting / (1 - burstShare));
}

[[maybe_unused]] void swimBatch(const Batch& batch) {
    const Swimming& swimming = known(batch.parameters->swimming);
    const AgentLimits& limits = *batch.limits;
    const Floats dt = splat(batch.dt);
    const bool limitsPitch = batch.parameters->maxPitch.has_value();
    const SinCos steepest = batch.parameters->maxPitch.value_or(SinCos{});
    const Floats leveling = splat(1 / batch.parameters->shortestResponse);
    Integrator integrator(batch);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 velocity = load(batch.before(Members::Velocity), i);
        const Lanes3 heading = load(batch.before(Members::Heading), i);
        const Floats speed = length(velocity);
        const Floats cruise = load(&limits.cruiseSpeed[i]);
        Lanes3 wanted = delayedSteering(batch, i, swimming.reactionTime);
        // It eases up to its steepest pitch.
        const Floats fastestRise = greater(speed, cruise * splat(0.25F)) * splat(steepest.sin);
        if (limitsPitch)
            wanted.y = clamped(wanted.y, (hn::Neg(fastestRise) - velocity.y) * leveling,
                               (fastestRise - velocity.y) * leveling);
        const Floats gain = towardCruise(speed, cruise) + speed * kick(batch, i, swimming, speed * inverse(cruise));
        const Lanes3 next = velocity + cutTo(wanted + heading * gain, load(&limits.maxAcceleration[i])) * dt;
        integrator.step(i, limitsPitch ? withinPitch(next, heading, steepest) : next, load(&limits.minSpeed[i]));
    }
    integrator.finish();
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void SwimmingLocomotion::accelerate(const Batch& batch) const { COVEY_KERNEL(swimBatch, batch.simd)(batch); }

}  // namespace covey
#endif
