#pragma once

#include <cstdint>

#include "core/base/color.h"

namespace covey {

struct Table;

enum class Shape : std::uint8_t { Dart, Bird, Fish, Walker, Sphere, Box, Cylinder, None };

struct Appearance {
    Shape shape = Shape::Dart;
    Color color = Color::rgb(0xe8edf5);
    float scale = 1;

    static const Table& table();
};

}  // namespace covey
