#pragma once

#include "core/base/simd_level.h"
#include "core/scene/parameters/placed_emitter.h"
#include "core/sim/context/solids_in_place.h"
#include "core/sim/context/wind_field.h"
#include "core/sim/particles.h"

namespace covey {

/// How one emitter's particles move in one tick.
class ParticleIntegrator {
public:
    /// `carrier` is the entity whose own obstacles they pass through, and `time` stirs the eddies.
    ParticleIntegrator(const PlacedEmitter& placed, double tickRate, const SolidsInPlace& solids, bool hasGround,
                       const WindField& windField, std::optional<EntityIndex> carrier, double time);

    /// Moves those of one block on.
    void advance(ParticleBlock& block, bool hasRemainders, float seconds, SimdLevel simd) const;
    /// `orbitState` is left as it is if the emitter is ballistic. `remainder` is null if the particle keeps none.
    void fly(Particle& particle, OrbitState& orbitState, float seconds, Vec3* remainder = nullptr) const;

private:
    void coast(Particle& particle, Vec3 acceleration, float seconds, Vec3* remainder) const;
    Vec3 accelerationOf(const Particle& particle) const {
        return windField_ ? acceleration_ + blowOn(particle) : acceleration_;
    }
    Vec3 blowOn(const Particle& particle) const;
    Vec3 swirlAt(const Particle& particle, const OrbitState& orbitState) const;
    void orbit(Particle& particle, const OrbitState& orbitState, float seconds, Vec3* remainder) const;
    struct Impact {
        Solid::Hit hit;
        Vec3 carried;  ///< How far the obstacle's motion takes the start of the move.
    };
    /// The first on a move, among the obstacles and the ground. Obstacles stand still unless `mayCarry`.
    std::optional<Impact> firstImpact(Vec3 from, Vec3 move, bool mayCarry) const;
    void hitObstacles(Particle& particle, Vec3 from) const;
    void rebound(Particle& particle, Vec3 normal, Vec3 surfaceVelocity) const;

    PlacedEmitter placed_;
    double tickRate_;
    const Emitter* emitter_;
    const WindField* windField_;            ///< Null unless a wind moves them.
    const Obstacles* obstacles_ = nullptr;  ///< Null unless they can hit any.
    bool hitsGround_ = false;
    std::optional<EntityIndex> carrier_;
    Vec3 acceleration_;
    Vec3 drift_;  ///< Of the eddies, in their own widths.
};

}  // namespace covey
