#pragma once

#include <span>
#include <string>
#include <vector>
#include "core/base/math/vec.h"
#include "core/base/problem.h"
#include "core/scene/components/path.h"
#include "core/scene/scene.h"

namespace covey {

// Positions are in the path's own space.

/// The point keeps its radius.
Result<Scene> withPointMoved(Scene scene, const std::string& id, std::size_t point, Vec3 position);
Result<Scene> withPointInserted(Scene scene, const std::string& id, std::size_t point, Vec3 position);
Result<Scene> withPointRadius(Scene scene, const std::string& id, std::size_t point, float radius);
Result<Scene> withPathReversed(Scene scene, const std::string& id);

/// The entity's goal that follows a path takes this one. If it has no such goal, it gets one.
Result<Scene> withPathFollowed(Scene scene, const std::string& id, const std::string& pathId);

/// For each point that has a next one, the place on the path halfway to that.
std::vector<Vec3> midpointsOf(const Path& path);
/// The unit vector along which the radius at a point is shown.
Vec3 sideAt(const Path& path, std::size_t point);

/// The few points of a drawn line that keep all of it within `tolerance` of the straight pieces between them.
std::vector<Vec3> simplified(std::span<const Vec3> line, float tolerance);

}  // namespace covey
