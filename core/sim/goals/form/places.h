// Spreads places evenly over the shape of an entity.

#pragma once

#include "core/sim/world/plan.h"

namespace covey {

/// All that a shape's places depend on, beside the entity as it is written.
struct PlaceRequest {
    std::uint32_t count = 0;
    Vec3 axes{1};               ///< Those along which the members can move. Places are spread as seen along the other.
    float radius = 0;           ///< Of a member, which keeps that far off an obstacle.
    float floor = -everywhere;  ///< No place is lower, unless all would be.
};

/// Where the shape is, as it is written: in the world or, if it rides on members, on the leader.
AffineTransform writtenSpaceOf(const ResolvedEntity& shape);
/// In that space, and in an order in which near places lie together. None if the entity has no shape.
std::vector<Vec3> placesIn(const ResolvedEntity& shape, const PlaceRequest& request, AssetStore& assets);

/// For each of `starts`, the position of its own among as many `places`. It makes the sum of the squared distances
/// small, so that two who set off together on straight ways do not meet.
std::vector<std::uint32_t> matchPlaces(std::span<const Vec3> starts, std::span<const Vec3> places);

}  // namespace covey
