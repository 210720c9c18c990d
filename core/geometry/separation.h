#pragma once

#include <optional>
#include <span>

#include "core/geometry/footprint.h"
#include "core/geometry/triangle_tree.h"

namespace covey {

/// The gap between a convex shape and a point, an edge or a triangle.
struct Separation {
    Vec3 normal{0};      ///< A unit vector, away from the shape.
    float distance = 0;  ///< Along the normal, from all of the shape to the nearest of the corners.
    Vec3 weights{0};     ///< The barycentric coordinates of the point among the corners that is nearest to the shape.
};

// These take one to three corners. They give nothing if the two are further apart than `reach`, and a distance of 0
// with no normal if they touch.

std::optional<Separation> separationOf(std::span<const Vec3> corners, const ConvexSolid& shape, float reach);
std::optional<Separation> separationOf(std::span<const Vec3> corners, const Triangle& shape, float reach);

/// The point of the shape that is furthest in a direction.
glm::dvec3 supportOf(const ConvexSolid& shape, glm::dvec3 direction);

}  // namespace covey
