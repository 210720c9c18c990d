#include "core/geometry/footprint.h"

#include <algorithm>
#include <set>

#include "core/base/math/trig.h"

namespace covey {
namespace {

/// A stack of rings about Y, each given by its radius and height, with a face on either end.
Polytope stackOf(std::span<const Vec2> rings, std::uint32_t sides) {
    Polytope stack;
    for (const Vec2 ring : rings) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const SinCos turn = sinCosDegrees(360.0 * side / sides);
            stack.corners.emplace_back(turn.cos * ring.x, ring.y, turn.sin * ring.x);
        }
    }
    const auto last = std::uint32_t(stack.corners.size()) - sides;
    stack.faces.resize(2);
    for (std::uint32_t side = 0; side < sides; ++side) {
        stack.faces[0].push_back(side);
        stack.faces[1].push_back(last + side);
        const std::uint32_t next = (side + 1) % sides;
        for (std::uint32_t ring = 0; ring < last; ring += sides)
            stack.faces.push_back({ring + side, ring + next, ring + sides + next, ring + sides + side});
    }
    std::set<std::array<std::uint32_t, 2>> edges;
    for (const std::vector<std::uint32_t>& face : stack.faces)
        for (std::size_t at = 0, before = face.size() - 1; at < face.size(); before = at++)
            edges.insert({std::min(face[at], face[before]), std::max(face[at], face[before])});
    stack.edges.assign(edges.begin(), edges.end());
    return stack;
}

Polytope prismOf(std::uint32_t sides) { return stackOf(std::array{Vec2(1, -1), Vec2(1, 1)}, sides); }

Polytope unitBox() {
    Polytope box = prismOf(4);
    for (Vec3& corner : box.corners) corner = {corner.x - corner.z, corner.y, corner.x + corner.z};
    return box;
}

Polytope unitSphere() {
    std::array<Vec2, 12> rings{};
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const SinCos down = sinCosDegrees(180.0 * (double(ring) + 0.5) / rings.size());
        rings.at(ring) = {down.sin, down.cos};
    }
    return stackOf(rings, 24);
}

double heightIn(const Slab& slab, const glm::dvec3& point) { return point.y - slab.ground.at({point.x, point.z}); }

/// The ends of the part of an edge that is in the slab.
void addEdgeInSlab(const glm::dvec3& from, const glm::dvec3& to, const Slab& slab, std::vector<Point>& corners) {
    const double first = heightIn(slab, from);
    const double second = heightIn(slab, to);
    Stretch inside;
    inside.keepPositive(first - slab.low, second - slab.low);
    inside.keepPositive(slab.high - first, slab.high - second);
    if (inside.isEmpty()) return;
    const Point start(from.x, from.z);
    const Point end(to.x, to.z);
    corners.push_back(start + (end - start) * inside.from);
    corners.push_back(inside.to == 1 ? end : start + (end - start) * inside.to);
}

bool isUpright(const AffineTransform& frame) {
    return frame.x.y == 0 && frame.z.y == 0 && frame.y.x == 0 && frame.y.z == 0;
}

bool areSquareAndEqual(Vec3 a, Vec3 b) {
    return std::abs(lengthSquared(a) - lengthSquared(b)) + std::abs(glm::dot(a, b)) <= 1e-4F * lengthSquared(a);
}

}  // namespace

const Polytope& Polytope::of(SolidShape shape) {
    static const std::array shapes{unitBox(), unitSphere(), prismOf(48)};
    return shapes.at(std::size_t(shape));
}

void addFootprint(std::span<const glm::dvec3> face, const Slab& slab, std::vector<Point>& corners) {
    const std::size_t first = corners.size();
    for (std::size_t at = 0, before = face.size() - 1; at < face.size(); before = at++)
        addEdgeInSlab(face[before], face[at], slab, corners);
    makeHull(corners, first);
}

void addFacetedFootprint(const ConvexSolid& solid, const Slab& slab, std::vector<Point>& corners) {
    const AffineTransform& frame = solid.frame;
    const auto reachOf = [&](Vec3 axis) { return std::abs(axis.y - glm::dot(slab.ground.slope, pointOf(axis))); };
    const double middle = heightIn(slab, frame.origin);
    const double reach = reachOf(frame.x) + reachOf(frame.y) + reachOf(frame.z);
    if (middle + reach <= slab.low || middle - reach >= slab.high) return;

    const Point x = pointOf(frame.x);
    const Point z = cross(x, pointOf(frame.z)) < 0 ? -pointOf(frame.z) : pointOf(frame.z);
    // Most walls are upright boxes on level ground.
    if (solid.shape == SolidShape::Box && slab.ground.slope == Point(0) && isUpright(frame) && cross(x, z) > 0) {
        const Point center = pointOf(frame.origin);
        corners.insert(corners.end(), {center - x - z, center + x - z, center + x + z, center - x + z});
        return;
    }
    const std::size_t first = corners.size();
    const Polytope& polytope = Polytope::of(solid.shape);
    for (const auto& [from, to] : polytope.edges)
        addEdgeInSlab(solid.point(polytope.corners[from]), solid.point(polytope.corners[to]), slab, corners);
    makeHull(corners, first);
}

double addFootprint(const ConvexSolid& solid, const Slab& slab, std::vector<Point>& corners) {
    const AffineTransform& frame = solid.frame;
    const bool isRound = solid.shape != SolidShape::Box && areSquareAndEqual(frame.x, frame.z);
    const bool isBall = isRound && solid.shape == SolidShape::Sphere && areSquareAndEqual(frame.x, frame.y) &&
                        areSquareAndEqual(frame.y, frame.z);
    if (isBall || (isRound && isUpright(frame))) {
        const double radius = glm::length(frame.x);
        const double half = glm::length(frame.y);
        const double middle = heightIn(slab, frame.origin);
        // From its middle to the slab, and how much the ground's slope changes that over its width.
        const double gap = std::max({slab.low - middle, middle - slab.high, 0.0});
        const double tilt = radius * glm::length(slab.ground.slope);
        if (gap - tilt >= half) return 0;
        const bool isPrism = solid.shape == SolidShape::Cylinder;
        if (tilt == 0 || gap == 0 || (isPrism && gap + tilt < half)) {
            corners.push_back(pointOf(frame.origin));
            return isPrism ? radius : radius * std::sqrt(1 - gap * gap / (half * half));
        }
    }
    addFacetedFootprint(solid, slab, corners);
    return 0;
}

}  // namespace covey
