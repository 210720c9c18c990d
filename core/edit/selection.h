#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace covey {

struct Selection {
    std::string entity;                   ///< An id; with none, the scene's settings are in view.
    std::optional<std::uint32_t> member;  ///< The index of one of its members.

    bool operator==(const Selection&) const = default;
};

}  // namespace covey
