#pragma once

#include "core/base/math/vec.h"

namespace covey {

/// The most floats in a SIMD register.
inline constexpr std::size_t maxLanes = 16;

/// Three arrays of floats, seen as one array of vectors.
template <class Float>
struct Vectors {
    Float* x = nullptr;
    Float* y = nullptr;
    Float* z = nullptr;

    Vec3 operator[](std::size_t slot) const { return {x[slot], y[slot], z[slot]}; }
    void set(std::size_t slot, Vec3 v) const {
        x[slot] = v.x;
        y[slot] = v.y;
        z[slot] = v.z;
    }
    Vectors from(std::size_t slot) const { return {x + slot, y + slot, z + slot}; }
    operator Vectors<const float>() const { return {x, y, z}; }
};
using ConstVectors = Vectors<const float>;

}  // namespace covey
