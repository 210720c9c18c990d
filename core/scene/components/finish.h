#pragma once

#include <optional>

namespace covey {

/// How a surface takes the light. An appearance and an obstacle have these fields, which override those of the shape's
/// or the model's own materials.
struct Finish {
    std::optional<float> roughness;
    std::optional<float> metalness;
    float opacity = 1;
    float emission = 0;

    bool operator==(const Finish&) const = default;
};

}  // namespace covey
