#pragma once

#include "core/sim/frame.h"

namespace covey {

/// Where two runs part.
struct Difference {
    std::string entity;
    std::uint64_t index = 0;  ///< Of the member, the particle or the cloth's vertex.
    /// "member", "particle" or "vertex" if only one run has it, and otherwise the first of "position", "velocity",
    /// "rotation", "state" and "size" that differs.
    std::string_view what;
    float distance = 0;  ///< Between its two positions, in meters.
};

/// The first, by entity id and index, among the members, particles and cloth that are shown. Any other bit counts.
std::optional<Difference> firstDifference(const Frame& one, const Frame& other);

}  // namespace covey
