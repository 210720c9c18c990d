#pragma once

#include <optional>
#include "core/base/random.h"
#include "core/scene/resolved_scene.h"

namespace covey {

struct EmitterPlan {
    /// As it would be if nothing carried it.
    EmitterPlan(const ResolvedScene& scene, EntityIndex index, const Emitter& written);

    EntityIndex entity;
    const Emitter* emitter;
    double tickRate;
    std::optional<std::size_t> flock;  ///< Whose members carry it.
    std::optional<std::size_t> switchColumn;
    std::optional<std::size_t> clockColumn;  ///< If it is timed: for how many ticks each member has had it on.
    Placement local;                         ///< Relative to a member, or to the world.
    Placement localBefore;                   ///< At the start of the tick.
    float scale;                             ///< Of speeds and accelerations in the particles' space.
    Vec3 axis;                               ///< This and the direction are unit vectors, in its own axes.
    Vec3 direction;
    float cosHalfSpread;
    bool isBallistic;  ///< Whether acceleration and drag are all that act.
    Random random;
};

}  // namespace covey
