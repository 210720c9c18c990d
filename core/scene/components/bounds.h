#pragma once

#include <cstdint>

#include "core/scene/components/solids.h"

namespace covey {

struct TypeDescriptor;

enum class BoundsMode : std::uint8_t { Turn, Bounce, Wrap, Clamp };

struct Bounds {
    SolidShape shape = SolidShape::Box;  ///< Never a mesh.
    Vec3 center{0};
    Vec3 size{40};
    BoundsMode mode = BoundsMode::Turn;
    float margin = 3;

    /// Whether it tiles space, so that members can see their neighbors across its walls.
    bool isPeriodic() const { return mode == BoundsMode::Wrap && shape == SolidShape::Box; }
    /// 1 for each axis along which its wall is curved, and 0 for each that has two flat ones.
    Vec3 roundAxes() const { return shape == SolidShape::Box ? Vec3(0) : Vec3(1, shape == SolidShape::Sphere, 1); }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
