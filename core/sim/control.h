#pragma once

#include <optional>
#include <string>
#include <vector>
#include "core/base/vec.h"

namespace covey {

/// What the user is doing with one controller.
struct Control {
    Vec3 move{0};                      ///< In the world, as a share of the agent's top speed.
    std::optional<Vec3> pointer;       ///< A slingshot has one only while it is pulled.
    std::vector<std::string> buttons;  ///< The ids of those that are down.

    bool operator==(const Control&) const = default;
};

}  // namespace covey
