#pragma once

#include <cstdint>

#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class BoundsMode : std::uint8_t { Turn, Bounce, Wrap, Clamp };

struct Bounds {
    Vec3 center{0};
    Vec3 size{40};
    BoundsMode mode = BoundsMode::Turn;
    float margin = 3;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
