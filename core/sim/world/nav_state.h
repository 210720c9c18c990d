// What a World holds for navigation. Routes are planned on snapshots, which are renewed at ticks that the state alone
// decides. Meshes and searches are pure functions of these snapshots, and so are no part of the state.

#pragma once

#include <unordered_map>

#include "core/sim/world/obstacle_set.h"

namespace covey {

/// What a flock's bounds leave of the ground, in the mesh's space. It has no padding.
struct NavFence {
    enum class Shape : std::uint32_t { None, Rectangle, Ellipse };  // NOLINT(performance-enum-size)

    Shape shape = Shape::None;
    Vec3 center{0};  ///< Only X and Z count, in this and in `half`.
    Vec3 half{0};

    bool operator==(const NavFence&) const = default;

    void listParts(auto& part) {
        part("shape", shape, Shape::Ellipse);
        part("center", center);
        part("half", half);
    }
};

/// All that a navigation mesh depends on beside its geometry, in meters. It has no padding.
struct NavMeasures {
    enum class Ground : std::uint32_t {  // NOLINT(performance-enum-size)
        Surfaces,                        ///< A walker's: the tops of obstacles, and the floor at height 0.
        Level,                           ///< The level plane at `level`.
        Upright,                         ///< The XY plane at `level`, which is laid down so that Y is up.
    };

    Ground ground = Ground::Surfaces;
    float level = 0;
    float radius = 0;
    float step = 0;
    float waist = 0;  ///< What is between this height over the ground and `top` is a wall.
    float top = 0;
    float steepest = 0;  ///< The tangent of the greatest slope.
    NavFence fence;

    bool walks() const { return ground == Ground::Surfaces; }
    /// From the world to the mesh's space, or back.
    Vec3 swapped(Vec3 v) const { return ground == Ground::Upright ? Vec3(v.x, v.z, v.y) : v; }
    Aabb swapped(const Aabb& box) const { return {swapped(box.low), swapped(box.high)}; }
    bool operator==(const NavMeasures&) const = default;

    void listParts(auto& part) {
        part("ground", ground, Ground::Upright);
        part("level", level);
        part("radius", radius);
        part("step", step);
        part("waist", waist);
        part("top", top);
        part("steepest", steepest);
        part("fence", fence);
    }
};

/// A place where ground counts as longer than it is.
struct NavZone {
    ConvexSolid form;
    float cost = 1;  ///< Infinite if it is barred.
};

/// One direction of a link.
struct NavLink {
    Vec3 from{0};
    Vec3 to{0};
    LinkKind kind = LinkKind::Jump;
    std::optional<float> speed;

    /// For one who walks at `walking`.
    float speedFor(float walking) const { return speed.value_or(walking * (kind == LinkKind::Ladder ? 0.4F : 1.5F)); }
    /// Of the way across. A ladder's goes up and then over.
    float length() const {
        const Vec3 way = to - from;
        return kind == LinkKind::Ladder ? std::abs(way.y) + glm::length(across(way, worldUp)) : glm::length(way);
    }
};

struct NavGeometry {
    Obstacles obstacles;
    std::vector<NavZone> volumes;
    std::vector<NavZone> blockers;  ///< Solid agents that stand in a passage.
    std::vector<NavLink> links;
    std::uint64_t key = 0;  ///< A hash of all these.
};

/// Where walkers are held up, as a grid of the extra meters that a meter's way counts for.
struct JamMap {
    std::uint64_t cellOf(Vec3 point) const;
    /// Along a straight way.
    double tollBetween(Vec3 from, Vec3 to) const;

    float cellSize = 1;
    Aabb bounds;
    std::unordered_map<std::uint64_t, float> tolls;
};

/// One of the places that a goal's target names.
struct NavTarget {
    Vec3 position{0};
    Vec3 along{0};    ///< Of a piece of a path, from its middle to one end.
    float reach = 0;  ///< Of one with an obstacle, about how far that extends from the position.
    bool isOnPath = false;

    bool operator==(const NavTarget&) const = default;
};

/// All that the routes of one goal depend on, beside the mesh.
struct Destination {
    std::vector<NavTarget> targets;
    float stopDistance = 0;
    float speed = 0;  ///< That the flock walks at.
    Aabb askers;      ///< Round the flock. A search spreads toward it first.
    std::shared_ptr<const JamMap> jams;
};

struct FlockNavigation {
    struct OfGoal {
        std::uint32_t key = 0;  ///< As in its GoalPlan.
        std::shared_ptr<const Destination> destination;
        std::int64_t plannedAt = 0;     ///< The tick of the destination.
        std::optional<Vec3> lastPlace;  ///< Where a target was, the last time that there was any.
    };

    std::shared_ptr<const NavGeometry> geometry;  ///< Null until its first tick.
    std::int64_t adoptedAt = 0;                   ///< The tick at which it took that geometry.
    std::uint64_t adoptedKey = 0;    ///< Of the World's geometry then, which may also have had its own obstacles.
    std::vector<NavMeasures> sizes;  ///< See `findNavMeasures`.
    std::vector<OfGoal> goals;       ///< By position in the flock's plan.
};

struct WorldNavigation {
    std::shared_ptr<const NavGeometry> geometry;  ///< Null unless a flock navigates.
    std::int64_t capturedAt = 0;
    std::shared_ptr<const JamMap> jams;  ///< Null if there are none.
    std::vector<NavZone> blockers;       ///< For the next geometry.
    std::optional<Vec3> unbuiltTile;     ///< Where one was needed and could not be built. No motion depends on it.
};

}  // namespace covey
