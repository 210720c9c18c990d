#pragma once

#include <string>
#include <vector>

#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// What `colorMembers` takes to mean each member's state. No counter or fact can have this name.
inline constexpr std::string_view byState = "#state";

struct LegendEntry {
    std::string label;
    Color color;

    bool operator==(const LegendEntry&) const = default;
};

/// Paints the members in a DrawList of this frame by their state, or by the counter or fact of this name. Those that
/// have none keep their color. Returns the states, or the two ends and the middle of the scale.
std::vector<LegendEntry> colorMembers(const Frame& frame, std::string_view name, DrawList& list);

}  // namespace covey
