// Quick tests of a whole batch, which spare most of its members a closer look.

#pragma once

#include <span>

#include "core/base/math/aabb.h"
#include "core/sim/context/batch.h"

namespace covey {

struct PlacedObstacle;

/// The box around a vector of each of a batch's members.
Aabb boxAround(const Batch& batch, ConstVectors vectors);

/// For each member, along the axis on which it is furthest from the box of the obstacle that is nearest so: no cube
/// around it that is smaller meets any.
void findLeeway(const Batch& batch, std::span<const PlacedObstacle* const> obstacles, BatchColumn<float>& leeway);

}  // namespace covey
