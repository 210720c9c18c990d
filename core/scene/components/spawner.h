#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <optional>
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class SpawnShape : std::uint8_t { Box, Sphere, Ring, Points };

struct Spawner {
    SpawnShape shape = SpawnShape::Box;
    int count = 100;
    Vec3 size{10};
    std::vector<Vec3> points;
    float speed = 0;
    std::optional<float> rate;
    int seed = 0;
    std::vector<int> hidden;

    std::size_t members() const { return shape == SpawnShape::Points ? points.size() : std::size_t(count); }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
