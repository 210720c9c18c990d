#pragma once

#include <vector>

#include "core/base/math/affine_transform.h"

namespace covey::test {

/// A block on the floor, whose top may slope.
struct Prism {
    Vec2 center;
    Vec2 size;
    float degrees = 0;
    float lowTop = 2.5F;  ///< The height of its top at its own -x side.
    float highTop = 2.5F;
};

/// Where a body can get to among prisms, found by brute force on a fine grid. It shares no code with the simulation.
class FloodFill {
public:
    static constexpr float cellSize = 0.025F;

    /// The grid reaches from the origin to `size`.
    FloodFill(const std::vector<Prism>& prisms, Vec2 size, float step);

    float heightAt(Vec2 point) const { return heights_[cellOf(point)]; }
    /// Fills from a point, for a body that keeps this far from every rise or drop of more than a step.
    std::vector<bool> reachedFrom(Vec2 start, float radius) const;
    bool fits(Vec2 point, float radius) const;
    std::size_t cellOf(Vec2 point) const {
        return std::size_t(point.y / cellSize) * columns_ + std::size_t(point.x / cellSize);
    }

private:
    std::size_t columns_;
    std::vector<float> heights_;
    std::vector<float> clearances_;
};

}  // namespace covey::test
