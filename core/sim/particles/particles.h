#pragma once

#include <cstdint>
#include <vector>

#include "core/base/vec.h"

namespace covey {

struct EmitterPlan;
struct Flock;

struct Particle {
    std::uint64_t birthNumber = 0;
    Vec3 position{0};  ///< In the world, or in the emitter's space if that is local; so is the velocity.
    Vec3 velocity{0};
    float age = 0;
    float lifetime = 0;
    float sizeShare = 0;       ///< From 0 to 1: where in the emitter's range its size is.
    std::uint32_t member = 0;  ///< The index of the member that gave it off.
};
static_assert(sizeof(Particle) == 48, "the state hash reads a particle's bytes, so it must have no padding");

/// The running state of one emitter, over all the members that carry it.
struct Particles {
    std::vector<Particle> living;  ///< In order of birth number.
    std::uint64_t born = 0;
    double due = 0;  ///< How many each member should have given off by now.
};

/// Moves them on by `dt` seconds, and drops the dead.
void ageParticles(const EmitterPlan& plan, float dt, Particles& particles);

/// Adds those born in the tick in which `carriers` went from `before` to `now`; null for an emitter that stands still.
void emitParticles(const EmitterPlan& plan, const Flock* carriers, double tickRate, Particles& particles);

/// Adds `count` at once, from the member in `slot` of `carriers`.
void burstParticles(const EmitterPlan& plan, const Flock* carriers, std::size_t slot, int count, Particles& particles);
/// Local particles belong to a member, so they last only as long as it does.
void dropOrphans(const EmitterPlan& plan, const Flock& carriers, Particles& particles);

}  // namespace covey
