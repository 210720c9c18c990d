#pragma once

#include <cstdint>

#include "core/base/vec.h"

namespace covey {

struct Table;

enum class BoundsMode : std::uint8_t { Turn, Bounce, Wrap, Clamp };

struct Bounds {
    Vec3 center{0};
    Vec3 size{40};
    BoundsMode mode = BoundsMode::Turn;
    float margin = 3;

    static const Table& table();
};

}  // namespace covey
