#pragma once

#include "core/scene/resolve/resolved_scene.h"

namespace covey {

/// An emitter at one moment, with the numbers that follow from its fields and its place. It is cheap to make, and lasts
/// as long as the Emitter does.
struct PlacedEmitter {
    PlacedEmitter(const Emitter& fields, const Attachment& attachment);

    /// The unit vector in the ring's plane that its arc lies around.
    Vec3 middleOfArc() const { return unitOr(across(direction, axis), anyPerpendicular(axis)); }

    const Emitter* emitter;
    AffineTransform local;        ///< Relative to a member, or to the world.
    AffineTransform localBefore;  ///< At the start of the tick.
    float scale;                  ///< Of speeds and accelerations in the particles' space.
    Vec3 axis;                    ///< This and the direction are unit vectors, in its own axes.
    Vec3 direction;
    float cosHalfSpread;
    bool isBallistic;  ///< Whether acceleration and drag are all that act.
};

}  // namespace covey
