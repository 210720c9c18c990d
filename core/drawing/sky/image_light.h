// Image-based lighting: the light that comes from all round, filtered once so that a shader needs only two look-ups.

#pragma once

#include <array>
#include <functional>

#include <glm/mat4x4.hpp>

#include "core/drawing/image.h"

namespace covey {

/// The linear light that is seen along a unit vector.
using RadianceFunction = std::function<Vec3(Vec3 direction)>;

/// What a white, matte surface shows, by its normal. It is the second-order spherical harmonics of Ramamoorthi and
/// Hanrahan (2001), as a quadratic form in (normal, 1) for each of red, green and blue.
struct Irradiance {
    /// It is `below` for a surface that faces down, `above` for one that faces up, and linear between.
    static Irradiance between(Vec3 below, Vec3 above);

    Vec3 at(Vec3 normal) const;

    std::array<glm::mat4, 3> forms{glm::mat4(0), glm::mat4(0), glm::mat4(0)};
};

struct ImageLight {
    static constexpr int levels = 5;

    /// A mirror shows detail down to a map that is `size` texels across.
    ImageLight(const RadianceFunction& radiance, int size);

    Irradiance irradiance;
    /// What a surface reflects, as octahedral maps, one below the other, for roughnesses evenly spaced from 0 to 1.
    /// The texels on each map's border lie exactly on the octahedron's cut.
    Image reflections;
};

/// An image in half floats, whose texel at (column, row) is what `colorAt` returns.
Image halfFloatImage(glm::ivec2 size, const std::function<Vec3(int column, int row)>& colorAt);

}  // namespace covey
