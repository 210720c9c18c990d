// The snapshots of a World that routes are planned on.

#pragma once

#include "core/sim/context/tick_context.h"

namespace covey {

/// The measures of each size of body that a flock's members have, the largest first. A member takes the smallest that
/// it fits in, which is at most 5% larger than it is.
void findNavMeasures(const WorldState& world, const Flock& flock, std::vector<NavMeasures>& sizes);

/// The key that `captureGeometry` would give. It allocates nothing.
std::uint64_t geometryKey(const WorldState& world, const Obstacles& obstacles, std::span<const NavZone> blockers);
/// The same, from its own parts.
std::uint64_t geometryKey(const NavGeometry& geometry);
std::shared_ptr<const NavGeometry> captureGeometry(const WorldState& world, const Obstacles& obstacles,
                                                   std::vector<NavZone> blockers);
/// Less the obstacles that ride on this entity's members.
std::shared_ptr<const NavGeometry> withoutOwnObstacles(const NavGeometry& geometry, EntityIndex carrier);
/// Round all that differs between the two.
Aabb changedBounds(const NavGeometry& before, const NavGeometry& after);

/// The solid agents that stand still and, alone or side by side, close the way between two walls to a body this wide.
std::vector<NavZone> findBlockers(const TickContext& context, float radius);
/// Where solid walkers hold each other up. Null if that is nowhere.
std::shared_ptr<const JamMap> findJams(const TickContext& context, float radius);

/// With no targets or askers yet.
Destination destinationOf(const WorldState& world, const Flock& flock, float stopDistance);
/// The places that a target index stands for, at one of the two moments that flocks have.
void listTargets(const WorldState& world, const TargetIndexPlan& plan, Members Flock::* moment,
                 std::vector<NavTarget>& targets);
/// How far an entity's obstacle reaches from its origin along the ground, or 0 if it has none.
float reachOfTarget(const WorldState& world, EntityIndex entity);
/// Whether a route to it leads to its path, and not to its origin.
bool isPathTarget(const ResolvedEntity& target);

}  // namespace covey
