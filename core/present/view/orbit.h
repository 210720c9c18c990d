#pragma once

#include "core/geometry/view.h"

namespace covey {

class Extent;

/// A camera that the user swings round a point. Drags are in pixels.
struct Orbit {
    Vec3 target{0, 5, 0};
    float yaw = 25;     ///< Degrees about Y; at 0 it looks along -Z.
    float pitch = -17;  ///< Degrees; below 0 it looks down.
    float distance = 60;
    Camera lens;

    /// Takes over from another view, swinging round what is `depth` ahead of it.
    static Orbit from(const View& view, float depth);

    View view(Vec2 size) const;
    void turn(Vec2 drag);
    /// What is as far away as the target stays under the pointer.
    void pan(Vec2 drag, Vec2 size);
    /// Above 1 it moves away.
    void zoom(float factor);
    /// Moves, without turning, until it fills the picture.
    void frame(const Extent& extent, Vec2 size);
};

}  // namespace covey
