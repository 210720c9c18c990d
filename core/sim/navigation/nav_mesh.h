#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/base/math/aabb.h"
#include "core/scene/resolve/resolved_scene.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming): it is Detour's.

namespace covey {

struct NavMeasures;
struct WorldState;

/// Where the center of an agent of one size can go, among the obstacles that neither ride on agents nor have keys that
/// move or resize them. Beyond them all is open.
class NavMesh {
public:
    /// Null if there are no such obstacles. The Plan's assets keep it by them and the measures, so an edit of anything
    /// else does not build it again.
    static std::shared_ptr<const NavMesh> of(const WorldState& world, const NavMeasures& measures);
    /// Whether meshes have this entity's obstacle in them.
    static bool holds(const WorldState& world, EntityIndex obstacle);

    struct Way {
        std::vector<Vec3> corners;  ///< After the start; at least one. The last is the target, or as near as it gets.
        bool isWhole = true;
    };
    /// Between two centers. It keeps at most `mostCorners`, and lasts until this thread asks again.
    const Way& way(Vec3 from, Vec3 to, int mostCorners) const;

    struct Edge {
        Vec3 from;
        Vec3 to;
        bool isRim;
    };
    std::vector<Edge> edges() const;

private:
    friend class NavBuilder;

    /// Recast has Y up, and the XY plane is laid down for it.
    Vec3 swapped(Vec3 v) const { return isUpright_ ? Vec3(v.x, v.z, v.y) : v; }

    std::shared_ptr<dtNavMesh> mesh_;  ///< Null if nowhere can be walked on.
    std::uint64_t serial_ = 0;
    bool isUpright_ = false;
    float radius_ = 0;
    float cell_ = 0;
    float climb_ = 0;
    Aabb area_;
};

}  // namespace covey
