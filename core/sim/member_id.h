#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace covey {

/// Names one agent for as long as it lives. An entity without members goes by index 0.
struct MemberId {
    std::uint32_t entity = 0;  ///< An EntityIndex.
    std::uint32_t index = 0;

    auto operator<=>(const MemberId&) const = default;
};

}  // namespace covey
