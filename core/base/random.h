#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <string_view>

#include "core/base/math/vec.h"

namespace covey {

/// Random numbers that are a function of their key alone, so no draw depends on what else was drawn or in what order.
class Random {
public:
    Random() = default;
    Random(std::uint64_t seed, std::string_view entityId, std::string_view purpose);

    /// An independent stream for one member, tick or particle.
    Random of(std::uint64_t number) const { return Random(scramble(state_ ^ scramble(number + stride))); }

    /// In [0, 1).
    float unit() {
        state_ += stride;
        return float(std::int32_t(scramble(state_) >> 40U)) * 0x1p-24F;
    }
    std::uint32_t bits() {
        state_ += stride;
        return std::uint32_t(scramble(state_));
    }
    float between(float least, float most) { return least + (most - least) * unit(); }

    /// In the cube from -1 to 1.
    Vec3 inCube() {
        // Braces fix the order of the three draws.
        return Vec3{between(-1, 1), between(-1, 1), between(-1, 1)};
    }
    /// In the unit ball. An axis where `axes` is 0 stays 0, which makes it a disc.
    Vec3 inBall(Vec3 axes = Vec3(1));
    /// A unit vector, with `axes` as above.
    Vec3 direction(Vec3 axes = Vec3(1));
    /// A unit vector in the cone around +Z whose half angle has this cosine.
    Vec3 inCone(float cosHalfAngle);

private:
    explicit Random(std::uint64_t state) : state_(state) {}

    // The increment and finalizer of SplitMix64 (Steele, Lea and Flood, 2014).
    static constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;
    static std::uint64_t scramble(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_ = 0;
};

}  // namespace covey
