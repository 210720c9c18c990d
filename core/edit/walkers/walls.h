#pragma once

#include <vector>

#include "core/edit/walkers/walker_scale.h"
#include "core/scene/scene.h"

namespace covey {

/// The walls that a drag lays out: the four of a room, one alone, or none if it is too short.
struct WallLayout {
    /// A box that is long in its own X.
    struct Wall {
        Vec3 middle{0};
        float yaw = 0;  ///< In degrees.
        Vec3 size{0};
    };

    /// The drag is along the walls' center lines, on the floor that `from` is on. One that is too narrow for a room
    /// gives a wall along X or Z. With `isOneWall` it gives a wall at any angle.
    static WallLayout between(Vec3 from, Vec3 to, bool isOneWall, const WalkerScale& scale);

    bool isRoom() const { return walls.size() > 1; }

    std::vector<Wall> walls;
    Vec3 center{0};  ///< On the floor.
    Vec2 meters{0};  ///< A room's width and depth, or a wall's length and 0.
};

/// The first entity that it adds is the wall, or the room that has the four as its children.
Scene withWalls(Scene scene, const WallLayout& layout);

}  // namespace covey
