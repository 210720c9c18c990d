#pragma once

#include "core/scene/resolve/resolved_scene.h"
#include "core/sim/particles.h"
#include "core/sim/world.h"

namespace covey {

/// A stopped scene in which the emitters of some entities and their children run by themselves, over and over.
class EmitterPreview {
public:
    /// Whether there is anything to preview.
    static bool appliesTo(const ResolvedScene& scene, const std::vector<std::string>& ids);

    EmitterPreview(World start, const std::vector<std::string>& ids);

    /// Takes over the particles of an earlier one, so that an edit does not begin it again.
    void carryOn(EmitterPreview earlier);
    void advance(double seconds);

    const World& world() const { return world_; }
    float blend() const { return float(1 - ticksAhead_); }

private:
    World world_;
    std::vector<std::size_t> emitters_;
    std::vector<int> bursts_;  ///< For each, how many an action asks of it at once.
    double ticksAhead_ = 0;
};

/// A few of an emitter's particles at all ages, as if it stood still at its start with nothing in the way. They show
/// how far its particles get.
std::vector<Particle> sampleParticles(const ResolvedEntity& entity, std::int64_t seed);

}  // namespace covey
