// The floor at height 0 that `settings.ground` draws, for agents that do not keep to the level. (Walkers have
// ground.h.) It stops only the members of a flock that starts wholly above it, so a scene that is built round the
// origin is not cut in two.

#pragma once

#include "core/base/math/aabb.h"
#include "core/sim/context/batch.h"

namespace covey {

/// The height of the lowest point of the entity's spawn shape, placed in `space`.
float lowestStartOf(const Components& has, const AffineTransform& space);
/// Whether that shape, grown by its largest radius, is strictly above height 0.
bool startsAboveGround(const Components& has, const AffineTransform& space);

/// Whether the ground stops any of the batch's members.
bool isAnyAboveGround(const Batch& batch);

/// `allowed`, or all space, less what is under the ground if that may stop the batch's members.
std::optional<Aabb> aboveGround(const Batch& batch, std::optional<Aabb> allowed);

/// Puts those that have sunk into the ground back on it, slides or bounces them, and reports the hits.
void stopAtGround(const Batch& batch);

}  // namespace covey
