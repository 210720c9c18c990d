// The arithmetic of rules over a whole batch. Each function is built for every SIMD level, and gives the same bits at
// all of them.

#pragma once

#include <span>

#include "core/sim/context/batch.h"
#include "core/sim/spatial/point_tree.h"

namespace covey {

struct TermBase;

/// Lowers each truth to that of its measure, on a ramp that all members share.
void lowerTruths(SimdLevel simd, const TermBase& ramp, std::span<const double> measures, std::span<double> truths);

/// Adds each truth × `grade` to its fact, which is kept within 0 and 1.
void addToFacts(SimdLevel simd, std::span<const double> truths, double grade, std::span<double> facts);

/// From each member to the nearest of the targets, by a look at them all.
void measureDistances(const Batch& batch, std::span<const QueryHit> targets, std::span<double> distances);

}  // namespace covey
