#pragma once

#include <array>

#include <glm/mat4x4.hpp>

#include "core/geometry/view.h"

namespace covey {

inline glm::mat4 matrixOf(const AffineTransform& placement) {
    return {{placement.x, 0}, {placement.y, 0}, {placement.z, 0}, {placement.origin, 1}};
}

enum class RenderQuality : std::uint8_t {
    Low,   ///< For software renderers: one coarse shadow map, and no ambient occlusion or bloom.
    High,  ///< All effects but the camera's blur.
    Best,  ///< For one sample of an exported frame.
};

/// What multiplies a mesh's size on the screen, when its level of detail is chosen.
inline float detailOf(RenderQuality quality) { return std::array{0.4F, 1.F, 2.5F}.at(std::size_t(quality)); }

/// One of the pictures whose mean is an exported frame.
struct FrameSample {
    int index = 0;
    int count = 1;
    bool isCentered = false;  ///< Whether it looks through the middle of each pixel and of the lens, as depths do.

    /// Where in each pixel it looks, in pixels from the middle.
    Vec2 pixelOffset() const;
    /// Where on the lens it looks from, in the unit disc.
    Vec2 lensOffset() const;
};

/// How a snapshot is looked at.
struct Viewpoint {
    View view;
    float nearest = 0.1F;  ///< In meters. A perspective view leaves out whatever is nearer.
    RenderQuality quality = RenderQuality::Low;
    FrameSample sample;
    bool isMoving = false;       ///< Whether the next picture follows at once. Low quality then leaves edges jagged.
    bool isCoarse = false;       ///< Whether it has half the resolution, which only low quality may.
    bool isTransparent = false;  ///< Whether the sky and the ground are left out.

    /// Of the lens, in meters; 0 if all is sharp. Only exports have depth of field.
    float apertureRadius() const;
    /// The view's, moved to the sample's place on the lens.
    AffineTransform eye() const;
    /// From that eye's space to OpenGL's clip space. A perspective view has no far plane.
    glm::mat4 projection() const;

    /// Whether it shows what level water at the height 0 mirrors.
    bool canMirror() const;
    /// The eye's image in that water, turned over so that it stays right-handed. Its picture is upside down.
    AffineTransform mirrorEye() const;
    /// For that eye. Its near plane is the water, so it leaves out whatever is below (Lengyel, 2005).
    glm::mat4 mirrorProjection() const;
};

}  // namespace covey
