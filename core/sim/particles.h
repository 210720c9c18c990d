#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/frame.h"

namespace covey {

/// The ways in which particles differ for life. Each is drawn from its seed when it is needed, so that an edit of a
/// range reaches those that are alive.
enum class Trait : std::uint8_t {
    Size,
    Growth,
    Opacity,
    Rotation,
    Spin,
    Frame,
    Radial,
    Tangential,
    Orbit,
    EndRadius,
    Tint,  ///< This and the next seven: a channel each, at birth and at death.
};

struct Particle {
    std::uint64_t birthNumber = 0;
    Vec3 position{0};  ///< In the world, or in the emitter's space if that is local; so is the velocity.
    Vec3 velocity{0};
    float age = 0;
    float lifetime = 0;
    std::uint32_t seed = 0;
    std::uint32_t member = 0;  ///< The index of the member that gave it off.

    /// From 0 to 1.
    float share(Trait trait, unsigned offset = 0) const {
        // The finalizer of MurmurHash3 (Appleby, 2011).
        std::uint32_t bits = seed + (unsigned(trait) + offset) * 0x9e3779b9U;
        bits = (bits ^ (bits >> 16U)) * 0x85ebca6bU;
        bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
        return float(bits >> 8U) * 0x1p-24F;
    }

    void listParts(auto& part) {
        part("birthNumber", birthNumber);
        part("position", position);
        part("velocity", velocity);
        part("age", age);
        part("lifetime", lifetime);
        part("seed", seed);
        part("member", member);
    }
};

/// What a particle needs beside, unless it is ballistic.
struct OrbitState {
    Vec3 center{0};  ///< Where the emitter was at its birth.
    Vec3 axis{0, 1, 0};
    Vec3 pace{0};  ///< Its mean velocity in the last tick, with its orbit and its bounces.

    void listParts(auto& part) {
        part("center", center);
        part("axis", axis);
        part("pace", pace);
    }
};

static_assert(sizeof(Particle) == 48 && sizeof(OrbitState) == 36,
              "the state hash reads their bytes, so they must have no padding");

/// The running state of one emitter, over all the members that carry it.
struct Particles {
    std::vector<Particle> living;         ///< In order of birth number.
    std::vector<OrbitState> orbitStates;  ///< One for each of the living, or none at all.
    /// Likewise, once one is born far from the origin: what rounding has taken off its steps.
    std::vector<Vec3> remainders;
    std::uint64_t born = 0;
    std::int64_t ticks = 0;     ///< For how long it has been running.
    double due = 0;             ///< Unless it is timed: how many each member should have given off by now.
    bool isOverBudget = false;  ///< Whether `particleBudget` has ever stopped a birth.

    /// Keeps those for whose position in the lists `keeps` is true, in their order.
    template <class Keeps>
    void keepIf(const Keeps& keeps) {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < living.size(); ++at) {
            if (!keeps(at)) continue;
            if (!orbitStates.empty()) orbitStates[kept] = orbitStates[at];
            if (!remainders.empty()) remainders[kept] = remainders[at];
            living[kept++] = living[at];
        }
        living.resize(kept);
        if (!orbitStates.empty()) orbitStates.resize(kept);
        if (!remainders.empty()) remainders.resize(kept);
    }
};

}  // namespace covey
