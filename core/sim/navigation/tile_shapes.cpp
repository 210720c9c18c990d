#include "core/sim/navigation/tile_shapes.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/base/sort.h"

namespace covey {
namespace {

template <class Shape>
auto numbersOf(const Shape& shape) {
    return std::bit_cast<std::array<float, sizeof(Shape) / sizeof(float)>>(shape);
}

float widthOf(const Aabb& box) { return box.high.x - box.low.x + box.high.z - box.low.z; }

/// Also drops those that are there twice.
void sortLargestFirst(std::vector<Triangle>& triangles) {
    sortRange(triangles, {}, [](const Triangle& one) { return std::pair(-widthOf(one.bounds()), numbersOf(one)); });
    triangles.erase(std::ranges::unique(triangles, {}, numbersOf<Triangle>).begin(), triangles.end());
}

/// Vertex clustering (Rossignac and Borrel, 1993): all the corners in each cell of a grid become the least of them.
void mergeCorners(std::vector<Triangle>& triangles, float cellSize) {
    using Numbers = std::array<float, 3>;
    const auto cellOf = [&](Vec3 corner) { return numbersOf(glm::floor(corner / cellSize)); };
    std::map<Numbers, Numbers> least;
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            Numbers& kept = least.try_emplace(cellOf(corner), numbersOf(corner)).first->second;
            kept = std::min(kept, numbersOf(corner));
        }
    }
    for (Triangle& triangle : triangles) {
        std::array corners{least[cellOf(triangle.a)], least[cellOf(triangle.b)], least[cellOf(triangle.c)]};
        sortRange(corners);
        triangle = std::bit_cast<Triangle>(corners);
    }
    // One that is left as a line stays, for it may be a railing.
    std::erase_if(triangles, [](const Triangle& triangle) { return triangle.a == triangle.c; });
    sortLargestFirst(triangles);
}

/// Nothing if it is too steep, or if it looks toward the point `inside`.
std::optional<TileShapes::Face> walkableFace(std::span<const glm::dvec3> corners, std::optional<glm::dvec3> inside,
                                             double steepest) {
    glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (normal.y < 0) normal = -normal;
    if (normal.y == 0 || (inside && glm::dot(normal, corners[0] - *inside) < 0)) return std::nullopt;
    TileShapes::Face face{{}, {{corners[0].x, corners[0].z}, corners[0].y, Point(normal.x, normal.z) / -normal.y}};
    if (glm::length(face.plane.slope) > steepest + 1e-4) return std::nullopt;
    face.outline.reserve(corners.size());
    for (const glm::dvec3& corner : corners) face.outline.emplace_back(corner.x, corner.z);
    makeHull(face.outline);
    return face;
}

}  // namespace

std::vector<std::size_t> itemsIn(const BoxTree& tree, const Aabb& box) {
    std::vector<std::size_t> items;
    tree.any(box, [&](std::size_t item) {
        items.push_back(item);
        return false;
    });
    sortRange(items);
    return items;
}

Aabb boxOf(const Rect& rect, const Slab& slab) {
    const double middle = slab.ground.at((rect.low + rect.high) / 2.0);
    const double rise = glm::dot(glm::abs(slab.ground.slope), rect.high - rect.low) / 2;
    return rect.column(middle - rise + slab.low, middle + rise + slab.high);
}

TileShapes::TileShapes(std::vector<ConvexSolid> solids, std::vector<Triangle> triangles, float radius)
    : solids_(std::move(solids)), triangles_(std::move(triangles)) {
    constexpr std::size_t mostUnmerged = 1500;
    sortRange(solids_, {}, [](const ConvexSolid& solid) {
        return std::tuple(-widthOf(solid.bounds()), numbersOf(solid.frame), solid.shape);
    });
    sortLargestFirst(triangles_);
    for (const float share : {1 / 16.F, 1 / 8.F, 1 / 4.F, 1 / 2.F})
        if (triangles_.size() > mostUnmerged) mergeCorners(triangles_, radius * share);
    tree_.build(count(), [&](std::size_t shape) {
        return isSolid(shape) ? solids_[shape].bounds() : triangles_[shape - solids_.size()].bounds();
    });
}

std::array<glm::dvec3, 3> TileShapes::cornersOf(std::size_t shape) const {
    const auto& [a, b, c] = triangles_[shape - solids_.size()];
    return {glm::dvec3(a), glm::dvec3(b), glm::dvec3(c)};
}

std::vector<TileShapes::Face> TileShapes::groundOf(std::size_t shape, double steepest) const {
    std::vector<Face> faces;
    if (!isSolid(shape)) {
        if (std::optional<Face> face = walkableFace(cornersOf(shape), {}, steepest)) faces.push_back(std::move(*face));
        return faces;
    }
    const ConvexSolid& solid = solids_[shape];
    const Polytope& polytope = Polytope::of(solid.shape);
    std::vector<glm::dvec3> corners;
    for (const std::vector<std::uint32_t>& indexes : polytope.faces) {
        corners.resize(indexes.size());
        std::ranges::transform(indexes, corners.begin(), [&](auto at) { return solid.point(polytope.corners[at]); });
        if (std::optional<Face> face = walkableFace(corners, solid.frame.origin, steepest))
            faces.push_back(std::move(*face));
    }
    return faces;
}

std::vector<std::size_t> TileShapes::near(const Rect& rect, const Slab& slab) const {
    return itemsIn(tree_, boxOf(rect, slab));
}

Polygon TileShapes::facetedFootprint(std::size_t shape, const Slab& slab) const {
    Polygon hull;
    if (isSolid(shape))
        addFacetedFootprint(solids_[shape], slab, hull);
    else
        addFootprint(cornersOf(shape), slab, hull);
    return hull;
}

Polygon TileShapes::expandedFootprint(std::size_t shape, const Slab& slab, double margin) const {
    Polygon hull;
    double rounding = 0;
    if (isSolid(shape))
        rounding = addFootprint(solids_[shape], slab, hull);
    else
        addFootprint(cornersOf(shape), slab, hull);
    return hull.empty() ? hull : expanded(hull, rounding, margin);
}

}  // namespace covey
