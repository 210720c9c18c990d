#include "core/sim/world/nav_state.h"

namespace covey {

std::uint64_t JamMap::cellOf(Vec3 point) const {
    // Cells are taller than they are wide, and their floors avoid the round heights at which real floors are.
    const Vec3 cell = glm::floor(glm::clamp(point / cellSize * Vec3(1, 0.5F, 1) + 0.37F, -1e9F, 1e9F));
    const auto bitsOf = [](float value) { return std::uint64_t(std::int64_t(value)) & 0x1fffffU; };
    return bitsOf(cell.x) | bitsOf(cell.y) << 21U | bitsOf(cell.z) << 42U;
}

double JamMap::tollBetween(Vec3 from, Vec3 to) const {
    constexpr int mostSamples = 32;
    Stretch within;
    for (int axis = 0; axis < 3; ++axis) {
        within.keepPositive(from[axis] - bounds.low[axis], to[axis] - bounds.low[axis]);
        within.keepPositive(bounds.high[axis] - from[axis], bounds.high[axis] - to[axis]);
    }
    if (within.isEmpty()) return 0;
    const double length = glm::distance(from, to) * (within.to - within.from);
    const int samples = int(std::min(length / cellSize, double(mostSamples))) + 1;
    double sum = 0;
    for (int at = 0; at < samples; ++at) {
        const auto share = float(glm::mix(within.from, within.to, (at + 0.5) / samples));
        if (const auto found = tolls.find(cellOf(glm::mix(from, to, share))); found != tolls.end())
            sum += found->second;
    }
    return sum * length / samples;
}

}  // namespace covey
