// Footprints: the part of a convex shape that lies between two heights, seen from above. Walkers collide with these and
// navigation meshes are cut by them, so that what a route allows a body can do.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/geometry/polygon.h"
#include "core/scene/components/solids.h"

namespace covey {

/// The space between two heights over a ground that may slope.
struct Slab {
    HeightPlane ground;
    double low = 0;
    double high = 0;
};

/// A box, sphere or cylinder in the world.
struct ConvexSolid {
    SolidShape shape = SolidShape::Box;
    AffineTransform frame;  ///< Places a shape that reaches from -1 to 1.

    static ConvexSolid of(const SolidForm& form, const AffineTransform& placement) {
        return {form.shape, placement * AffineTransform::from({}, {}, form.size / 2.F)};
    }
    glm::dvec3 point(Vec3 local) const {
        using Wide = glm::dvec3;
        return Wide(frame.origin) + Wide(frame.x) * double(local.x) + Wide(frame.y) * double(local.y) +
               Wide(frame.z) * double(local.z);
    }
    Aabb bounds() const { return Aabb{Vec3(-1), Vec3(1)}.placed(frame); }
};

/// A shape that reaches from -1 to 1, with flat faces in place of curved ones. Routes depend on these, so they do not
/// follow the shapes that are drawn.
struct Polytope {
    static const Polytope& of(SolidShape shape);

    std::vector<Vec3> corners;
    std::vector<std::vector<std::uint32_t>> faces;  ///< The corners of each, in order.
    std::vector<std::array<std::uint32_t, 2>> edges;
};

// These append the footprint's convex hull to `corners`. They append nothing if the shape misses the slab.

/// Of a flat, convex face.
void addFootprint(std::span<const glm::dvec3> face, const Slab& slab, std::vector<Point>& corners);
/// Of the solid's Polytope.
void addFacetedFootprint(const ConvexSolid& solid, const Slab& slab, std::vector<Point>& corners);
/// The same, but one that is a disk is exact: it appends the center, and returns the radius. Otherwise it returns 0.
double addFootprint(const ConvexSolid& solid, const Slab& slab, std::vector<Point>& corners);

}  // namespace covey
