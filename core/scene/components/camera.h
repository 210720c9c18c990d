#pragma once

#include <cstdint>

namespace covey {

struct Table;

enum class Projection : std::uint8_t { Perspective, Orthographic };

struct Camera {
    Projection projection = Projection::Perspective;
    float fieldOfView = 45;
    float height = 10;

    static const Table& table();
};

}  // namespace covey
