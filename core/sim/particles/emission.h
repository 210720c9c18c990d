#pragma once

#include <cstddef>
#include <functional>

#include "core/base/workers.h"
#include "core/sim/particles/particle_integrator.h"
#include "core/sim/world/plan.h"

namespace covey {

struct Flock;
struct WorldState;

/// One emitter's work in the tick in which its carriers went from `before` to `now`.
class Emission {
public:
    Emission(WorldState& world, std::size_t emitter, const SolidsInPlace& solids, const WindField& windField);
    /// For one that nothing carries.
    Emission(const PlacedEmitter& emitter, Random random, double tickRate, Particles& particles,
             const SolidsInPlace& solids, const WindField& windField, bool hasGround = false);

    /// Lets it share its work among threads. It must not then be called from a loop of those workers.
    void shareWith(Workers& workers) { workers_ = &workers; }
    /// Moves the living on, and adds those that are due.
    void tick(SimdLevel simd = bestSimdLevel());
    /// Adds `count` at the end of the tick, from the member in `slot`.
    void burst(std::size_t slot, int count);

private:
    /// Where an emitter went in the tick.
    struct Sweep {
        AffineTransform before;
        AffineTransform now;
        Vec3 velocity{0};
        std::uint32_t member = 0;
        // The member's own.
        Range lifetime;
        Range speed;
    };

    Sweep sweepOf(std::size_t slot) const;
    Sweep wayOf(std::size_t slot) const;
    void advanceParticles(SimdLevel simd);
    /// The value that the member in `slot` has of one of the plan's bindings, if there is that one.
    std::optional<float> ownValue(std::optional<Binding> EmitterPlan::* binding, std::size_t slot) const;
    /// Those that fall due between two counts.
    void emitSteadily(std::size_t slot, double wasDue, double due);
    void emitOnSchedule(std::size_t slot, double ticksOn);
    /// `shareOf(n)` is how far through the tick number n of them is born. False if there is no room for them all.
    bool emit(const Sweep& sweep, std::uint64_t count, const std::function<float(std::uint64_t)>& shareOf);
    /// It may be dead already.
    Particle newborn(const Sweep& sweep, std::uint64_t birthNumber, float share, OrbitState& orbitState) const;

    PlacedEmitter placed_;
    Random random_;
    double tickRate_;
    Particles* particles_;
    Workers* workers_ = &Workers::none();
    const EmitterPlan* plan_ = nullptr;  ///< Set if it is a World's.
    Flock* carriers_ = nullptr;
    Flock* switchers_ = nullptr;  ///< This and the mind are as in the plan.
    const Flock* mind_ = nullptr;
    ParticleIntegrator integrator_;
    // In a loop:
    bool isHandingOver_ = false;        ///< Whether the next round has all the births now.
    std::optional<double> roundTicks_;  ///< What its schedule goes by, unless an action switches it.
};

/// Runs the emitters for their `prewarm`, with all else standing still. Members then get the trails of a straight
/// flight.
void prewarmEmitters(WorldState& world);

/// Local particles belong to a member, so they last only as long as it does.
void dropOrphans(WorldState& world, std::size_t emitter);

}  // namespace covey
