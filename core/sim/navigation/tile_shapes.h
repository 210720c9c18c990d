#pragma once

#include "core/sim/navigation/nav_tile.h"

namespace covey {

/// The solids and triangles of a tile, in an order that depends on them alone, the largest first.
class TileShapes {
public:
    /// Where triangles are dense, those much smaller than `radius` are merged.
    TileShapes(std::vector<ConvexSolid> solids, std::vector<Triangle> triangles, float radius);

    std::size_t count() const { return solids_.size() + triangles_.size(); }

    bool isSolid(std::size_t shape) const { return shape < solids_.size(); }

    /// A face that can be walked on.
    struct Face {
        Polygon outline;
        HeightPlane plane;
    };
    /// Those that look up, and whose slope has a tangent of at most `steepest`. A triangle looks both ways.
    std::vector<Face> groundOf(std::size_t shape, double steepest) const;

    /// Those that may reach into the slab over a rectangle, in order.
    std::vector<std::size_t> near(const Rect& rect, const Slab& slab) const;
    /// Of the shape's flat faces, which are those that `groundOf` gives.
    Polygon facetedFootprint(std::size_t shape, const Slab& slab) const;
    /// All that is within `margin` of its footprint. It has no corners if there is none.
    Polygon expandedFootprint(std::size_t shape, const Slab& slab, double margin) const;

private:
    std::array<glm::dvec3, 3> cornersOf(std::size_t shape) const;

    std::vector<ConvexSolid> solids_;
    std::vector<Triangle> triangles_;
    BoxTree tree_;
};

/// The positions, in order, of the items whose boxes overlap this one.
std::vector<std::size_t> itemsIn(const BoxTree& tree, const Aabb& box);
/// Round the slab over a rectangle.
Aabb boxOf(const Rect& rect, const Slab& slab);

}  // namespace covey
