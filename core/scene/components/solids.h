#pragma once

#include <cstdint>
#include <string>
#include "core/base/color.h"
#include "core/base/math/vec.h"
#include "core/scene/components/finish.h"

namespace covey {

struct TypeDescriptor;

enum class SolidShape : std::uint8_t { Box, Sphere, Cylinder, Mesh };

/// A part of space, around its entity's origin.
struct SolidForm {
    SolidShape shape = SolidShape::Box;
    Vec3 size{1};
};

struct Volume : SolidForm {
    float cost = 1;
    bool barred = false;

    static const TypeDescriptor& descriptor();
};

struct Obstacle : SolidForm, Finish {
    std::string mesh;
    std::string node;
    bool blocksRoutes = true;
    bool visible = true;
    Color color = Color::rgb(0x8a93a6);
    std::string material;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
