// Quick tests of a whole batch, which spare most of its members a closer look.

#pragma once

#include <span>

#include "core/base/math/aabb.h"
#include "core/sim/context/batch.h"

namespace covey {

struct PlacedObstacle;

/// The box around a vector of each of a batch's members.
Aabb boxAround(const Batch& batch, ConstVectors vectors);

/// For each member, half the side of the largest cube around it that meets no obstacle's box.
void findLeeway(const Batch& batch, std::span<const PlacedObstacle* const> obstacles, BatchColumn<float>& leeway);

}  // namespace covey
