#pragma once

#include <vector>
#include "core/playback/frame.h"

namespace covey {

/// A particle as it is seen, in the world.
struct SeenParticle {
    std::uint64_t birthNumber = 0;
    Vec3 position{0};
    float size = 0;
    Color color;
    float rotation = 0;  ///< Degrees, anticlockwise.
    Vec3 tail{0};        ///< What it is stretched by.
    int frame = 0;       ///< Of its sprite sheet.
    Vec3 velocity{0};    ///< Without that of the emitter's own space.
};

/// Appends the particles of `frame.plan().emitters[emitter]`, in order of birth.
void seeParticles(const Frame& frame, std::size_t emitter, std::vector<SeenParticle>& seen);

/// A few of an emitter's particles at all ages, as if it stood at its start. It shows how far they get.
std::vector<SeenParticle> sampleParticles(const Plan& plan, const EmitterPlan& emitter);

}  // namespace covey
