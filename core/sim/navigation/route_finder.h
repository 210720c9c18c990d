#pragma once

#include <map>

#include "core/sim/navigation/route_search.h"

namespace covey {

/// The first part of a way, in the world. Its points are on the ground.
struct Route {
    enum class End : std::uint8_t {
        Further,  ///< It goes on past its last corner.
        Link,     ///< Its last corner is where a link starts.
        Target,   ///< Its last corner is at the target or, if that cannot be reached, as near as it gets.
    };

    std::vector<Vec3> corners;  ///< After the start; at least one.
    End end = End::Target;
    float onward = 0;     ///< About how far it is from the first corner to the end of the whole way.
    Vec3 exit{0};         ///< The unit vector along which it leaves the first corner, or zero if that is the last.
    bool reaches = true;  ///< Whether the whole way leads to the target.
    NavTarget target;     ///< That it leads to. Of a path it is the point that is arrived at.
    Vec3 shortfall{0};    ///< From the target to where the way ends, along the ground.
    NavLink link;         ///< If it ends at one, with its ends on the mesh.
};

struct RouteQuery {
    Vec3 feet{0};
    Vec3 heading{0};  ///< The way that it has been going, or zero.
    std::size_t mostCorners = 2;
    float berth = 1.5F;  ///< In radii, how wide it would like to go round the first corner.
};

/// Routes over one mesh, for one goal of a flock. Any thread may ask, and no answer depends on what was asked before.
class RouteFinder {
public:
    RouteFinder(std::shared_ptr<const NavMesh> mesh, std::shared_ptr<const Destination> destination)
        : mesh_(std::move(mesh)),
          destination_(std::move(destination)),
          shared_(*mesh_, *destination_, destination_->targets) {}

    /// To the destination's target that is nearest on foot. False if none can be reached. `inLine` is the one that is
    /// nearest in a straight line, or null: if the way to that is clear, there is nothing to search for.
    bool toNearest(const RouteQuery& query, const NavTarget* inLine, Route& route);
    /// To any one target, or as near as it can.
    void toTarget(const RouteQuery& query, const NavTarget& target, Route& route);

private:
    using Numbers = std::array<float, 4>;

    /// A search for a target of its own.
    struct Single {
        Single(const NavMesh& mesh, const Destination& destination, const NavTarget& only)
            : target(only), search(mesh, destination, {&target, 1}) {}

        NavTarget target;
        RouteSearch search;
    };

    bool goesStraight(const NavMesh::Spot& start, const RouteQuery& query, const NavTarget& target, Route& route) const;
    bool routeFrom(RouteSearch& search, std::span<const NavTarget> targets, const NavMesh::Spot& start,
                   const RouteQuery& query, Route& route) const;
    std::shared_ptr<Single> singleFor(const NavTarget& target);
    /// The point nearest to the target of those that can be reached from a cell, in the world.
    Vec3 closestApproach(const NavMesh::Cell& start, Vec3 target);

    std::shared_ptr<const NavMesh> mesh_;
    std::shared_ptr<const Destination> destination_;
    RouteSearch shared_;

    std::mutex mutex_;
    std::map<Numbers, std::shared_ptr<Single>> singles_;
    std::map<std::pair<const NavMesh::Cell*, Numbers>, Vec3> approaches_;
};

}  // namespace covey
