#pragma once

#include <vector>

#include "core/sim/world/nav_state.h"

namespace covey {

/// A square of a navigation mesh: the convex polygons in which the center of a body of one size can be. It depends only
/// on the measures, the square, and the geometry within `NavTile::marginFor` of that, and not on their order.
struct NavTile {
    /// Lengths below this share of the body's radius count as none.
    static constexpr double tolerance = 2e-4;
    /// A walker steps over gaps up to this share of its radius.
    static constexpr double widestGap = 0.75;

    static double marginFor(const NavMeasures& measures) { return 2.7 * measures.radius; }

    struct Patch {
        Polygon outline;
        Rect bounds;
        HeightPlane ground;
        double cost = 1;  ///< What a meter of it counts for.
    };
    /// The part of an edge of the patch `inside`, in that one's direction, across which the patch `outside` lies.
    struct Passage {
        std::uint32_t inside = 0;
        std::uint32_t outside = 0;
        Point from;
        Point to;
    };
    /// An edge of a patch that lies on a side of the square.
    struct Border {
        std::uint32_t patch = 0;
        double from = 0;  ///< This and `to`, which is greater, are coordinates along that side.
        double to = 0;
    };
    /// Where the ground ends at a drop, a rise or a barred volume, before the body's radius is taken off. The ground is
    /// on its left.
    struct Rim {
        Point from;
        Point to;
        HeightPlane ground;
    };

    std::vector<Patch> patches;
    std::vector<Passage> passages;
    std::array<std::vector<Border>, 4> borders;  ///< At low x, high x, low z and high z.
    std::vector<Rim> rims;
    bool hasFailed = false;  ///< Whether its shapes are too many and too tangled for it to be built, and so is empty.
};

/// What a tile is built of, in the mesh's space.
struct TileGeometry {
    std::vector<ConvexSolid> solids;
    std::vector<Triangle> triangles;
    std::vector<NavZone> zones;
};

/// The part of a convex polygon that is within the fence. It has the same corners if that is all of it.
Polygon withinFence(Polygon polygon, const NavFence& fence);

NavTile buildTile(const NavMeasures& measures, const Rect& square, TileGeometry geometry);

}  // namespace covey
