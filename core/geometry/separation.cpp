// The distance between convex shapes, by the method of Gilbert, Johnson and Keerthi (1988): a simplex within the
// difference of the two shapes closes in on the origin. The plane that it gives separates them even if it stops early.

#include "core/geometry/separation.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace covey {
namespace {

using glm::dvec3;

/// Up to four points of the difference, and the point among them that is nearest to the origin.
class Simplex {
public:
    /// `corner` is the one that the point was made from. False if the simplex now holds the origin.
    bool add(dvec3 point, int corner) {
        const std::array<Vertex, 3> old = vertices_;
        const std::size_t oldCount = count_;
        // The new point is nearer than all that came before, so it is part of the answer.
        const Vertex added{point, corner, 1};
        if (oldCount == 3 && enclosesOrigin(point)) return false;
        vertices_ = {added};
        count_ = 1;
        nearest_ = point;
        for (std::size_t one = 0; one < oldCount; ++one) {
            tryEdge(added, old.at(one));
            for (std::size_t other = 0; other < one; ++other) tryFace(added, old.at(one), old.at(other));
        }
        return glm::dot(nearest_, nearest_) > 1e-14;
    }

    dvec3 nearest() const { return nearest_; }
    Vec3 weights() const {
        Vec3 sum(0);
        for (const Vertex& vertex : std::span(vertices_).first(count_)) sum[vertex.corner] += float(vertex.weight);
        return sum;
    }

private:
    struct Vertex {
        dvec3 point{0};
        int corner = 0;
        double weight = 0;
    };

    bool enclosesOrigin(dvec3 apex) const {
        const auto& [a, b, c] = vertices_;
        const double base = -glm::dot(glm::cross(a.point, b.point), c.point);
        return base * glm::dot(glm::cross(a.point, b.point), apex) > 0 &&
               base * glm::dot(glm::cross(b.point, c.point), apex) > 0 &&
               base * glm::dot(glm::cross(c.point, a.point), apex) > 0 && std::abs(base) > 1e-12 * sizeCubed(apex);
    }

    /// What a volume is small against, so that rounding in a flat simplex does not count.
    double sizeCubed(dvec3 apex) const {
        double squared = glm::dot(apex, apex);
        for (const Vertex& vertex : vertices_) squared = std::max(squared, glm::dot(vertex.point, vertex.point));
        return squared * std::sqrt(squared);
    }

    void offer(const std::array<Vertex, 3>& vertices, std::size_t count) {
        dvec3 point(0);
        for (const Vertex& vertex : vertices) point += vertex.point * vertex.weight;
        if (glm::dot(point, point) >= glm::dot(nearest_, nearest_)) return;
        vertices_ = vertices;
        count_ = count;
        nearest_ = point;
    }

    void tryEdge(const Vertex& a, const Vertex& b) {
        const dvec3 along = b.point - a.point;
        const double share = -glm::dot(a.point, along) / glm::dot(along, along);
        if (share > 0 && share < 1) offer({{{a.point, a.corner, 1 - share}, {b.point, b.corner, share}}}, 2);
    }

    void tryFace(const Vertex& a, const Vertex& b, const Vertex& c) {
        const dvec3 normal = glm::cross(b.point - a.point, c.point - a.point);
        const double perSquared = 1 / glm::dot(normal, normal);
        const double ofB = glm::dot(glm::cross(c.point - a.point, a.point), normal) * perSquared;
        const double ofC = glm::dot(glm::cross(a.point, b.point - a.point), normal) * perSquared;
        if (ofB > 0 && ofC > 0 && ofB + ofC < 1)
            offer({{{a.point, a.corner, 1 - ofB - ofC}, {b.point, b.corner, ofB}, {c.point, c.corner, ofC}}}, 3);
    }

    std::array<Vertex, 3> vertices_{};
    std::size_t count_ = 0;
    dvec3 nearest_{0};
};

dvec3 supportOf(const Triangle& shape, dvec3 direction) {
    const auto further = [&](dvec3 one, dvec3 other) { return glm::dot(other - one, direction) > 0 ? other : one; };
    return further(further(shape.a, shape.b), shape.c);
}

/// `inside` is any point of the shape.
template <class Shape>
std::optional<Separation> separate(std::span<const Vec3> corners, const Shape& shape, dvec3 inside, float reach) {
    // Flat faces take a few steps, and curved ones about ten.
    constexpr int mostSteps = 40;
    constexpr double tolerance = 1e-4;
    Simplex simplex;
    Separation best;
    if (!simplex.add(dvec3(corners[0]) - inside, 0)) return best;
    for (int step = 0; step < mostSteps; ++step) {
        const double most = glm::length(simplex.nearest());
        const dvec3 normal = simplex.nearest() / most;
        const auto corner = std::ranges::min_element(corners, {}, [&](Vec3 at) { return glm::dot(dvec3(at), normal); });
        const dvec3 point = dvec3(*corner) - supportOf(shape, normal);
        const double least = glm::dot(point, normal);
        if (least > reach) return std::nullopt;
        if (float(least) > best.distance) best = {normal, float(least)};
        if (most - least <= tolerance * most) break;
        if (!simplex.add(point, int(corner - corners.begin()))) break;
    }
    best.weights = simplex.weights();
    return best;
}

}  // namespace

dvec3 supportOf(const ConvexSolid& shape, dvec3 direction) {
    const auto& [x, y, z, origin] = shape.frame;
    const dvec3 local{glm::dot(dvec3(x), direction), glm::dot(dvec3(y), direction), glm::dot(dvec3(z), direction)};
    dvec3 unit{local.x < 0 ? -1 : 1, local.y < 0 ? -1 : 1, local.z < 0 ? -1 : 1};
    if (shape.shape != SolidShape::Box) {
        const bool isSphere = shape.shape == SolidShape::Sphere;
        const dvec3 curved{local.x, isSphere ? local.y : 0, local.z};
        const dvec3 rim = curved / std::max(glm::length(curved), 1e-100);
        unit = {rim.x, isSphere ? rim.y : unit.y, rim.z};
    }
    return dvec3(origin) + dvec3(x) * unit.x + dvec3(y) * unit.y + dvec3(z) * unit.z;
}

std::optional<Separation> separationOf(std::span<const Vec3> corners, const ConvexSolid& shape, float reach) {
    return separate(corners, shape, shape.frame.origin, reach);
}

std::optional<Separation> separationOf(std::span<const Vec3> corners, const Triangle& shape, float reach) {
    return separate(corners, shape, shape.a, reach);
}

}  // namespace covey
