#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/base/math/vec.h"

namespace covey {

/// A .glb file of one mesh. Each three `corners` are a triangle, and are positions in the first list.
std::string glbOfTriangles(std::span<const Vec3> positions, std::span<const std::uint32_t> corners);

}  // namespace covey
