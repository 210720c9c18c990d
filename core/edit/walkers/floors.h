#pragma once

#include <optional>
#include <vector>

#include "core/base/math/vec.h"

namespace covey {

struct DrawList;
struct Scene;
struct View;

// Where things stand. `ignored` says for each entity whether to look through it, and may be empty.

/// The point of the obstacle or scenery that a walker could stand on at this pixel. It looks through walls, and from
/// the side of anything else it drops to the foot. Nothing if only the ground is there.
std::optional<Vec3> floorUnder(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel);
/// The height of the floor or the ground straight below a point.
float floorHeightBelow(const DrawList& list, const std::vector<bool>& ignored, Vec3 point);

/// For a clipboard that is built of plain obstacles, such as a door or a room, the height of its lowest point.
std::optional<float> baseHeightOf(const Scene& clipboard);

}  // namespace covey
