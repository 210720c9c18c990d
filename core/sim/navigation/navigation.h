#pragma once

#include "core/sim/navigation/route_finder.h"

namespace covey {

class TickContext;
struct Flock;
struct WorldState;

/// The meshes and searches that the goals of a tick use. They are only a cache of what follows from the World's
/// snapshots, so it can take any World at any time.
class Navigation {
public:
    /// Renews the World's snapshots that are due, and gets ready for them.
    void survey(WorldState& world, const TickContext& context);
    /// Tells the World of a tile that could not be built.
    void noteFailures(WorldState& world) const;

    // These are for a member of this radius, of a flock that has a goal that navigates.
    RouteFinder& finderFor(std::size_t flock, std::size_t goal, float radius) const;
    const NavMesh& meshFor(std::size_t flock, float radius) const;

private:
    struct OfGoal {
        std::shared_ptr<const Destination> destination;
        std::vector<std::unique_ptr<RouteFinder>> finders;  ///< By size.
    };
    struct OfFlock {
        std::shared_ptr<const NavGeometry> geometry;
        std::vector<NavMeasures> sizes;
        std::vector<std::shared_ptr<const NavMesh>> meshes;  ///< By size.
        std::vector<OfGoal> goals;
    };

    void renewGeometry(const WorldState& world, Flock& flock, bool isNew);
    void renewDestination(const WorldState& world, Flock& flock, std::size_t goal);
    static void bind(const WorldState& world, const FlockNavigation& state, OfFlock& own);

    std::vector<OfFlock> flocks_;
    std::vector<NavMeasures> sizes_;
    std::vector<NavTarget> targets_;
};

/// The mesh for a member of this radius, among the obstacles as they are now. It is for use between ticks.
/// Those that ride on members are where they were in the last tick, unless it `isAtEnd` of that.
std::shared_ptr<const NavMesh> presentMesh(const WorldState& world, const Flock& flock, float radius,
                                           bool isAtEnd = false);

/// The position among a flock's sizes of the one that a member of this radius takes.
std::size_t sizeFor(std::span<const NavMeasures> sizes, float radius);

}  // namespace covey
