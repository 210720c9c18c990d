#pragma once

#include "core/base/math/affine_transform.h"

namespace covey {

struct TypeDescriptor;

struct Transform {
    Vec3 position{0};
    Vec3 rotation{0};
    Vec3 scale{1};

    AffineTransform placement() const { return AffineTransform::from(position, rotation, scale); }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
