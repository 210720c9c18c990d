#include "core/drawing/viewpoint.h"

#include <numbers>

#include <glm/ext/matrix_clip_space.hpp>

namespace covey {
namespace {

/// Halton's sequence.
float radicalInverse(int index, int base) {
    float value = 0;
    for (float weight = 1 / float(base); index > 0; index /= base, weight /= float(base))
        value += weight * float(index % base);
    return value;
}

/// Halton's point, less the mean of the first `count`, so that the picture is not shifted.
Vec2 centeredHalton(int index, int count) {
    const auto pointAt = [](int at) { return Vec2(radicalInverse(at, 2), radicalInverse(at, 3)); };
    Vec2 point = pointAt(index);
    for (int at = 0; at < count; ++at) point -= pointAt(at) / float(count);
    return point;
}

}  // namespace

Vec2 FrameSample::pixelOffset() const {
    // A filter a little wider than a pixel keeps thin things from flickering.
    return isCentered ? Vec2(0) : 1.2F * centeredHalton(index, count);
}

Vec2 FrameSample::lensOffset() const {
    if (count == 1 || isCentered) return Vec2(0);
    // Vogel's spiral. Samples are in the order of time, which must not go with the radius.
    const float goldenAngle = std::numbers::pi_v<float> * (3 - std::sqrt(5.F));
    constexpr int prime = 1031;
    const auto place = float(index * prime % count);
    return std::sqrt((place + 0.5F) / float(count)) *
           Vec2(std::cos(place * goldenAngle), std::sin(place * goldenAngle));
}

float Viewpoint::apertureRadius() const {
    constexpr float sensorWidth = 0.036F;
    const Camera& lens = view.lens;
    if (quality != RenderQuality::Best || !lens.aperture || lens.projection == Projection::Orthographic) return 0;
    const float focalLength = sensorWidth / (view.heightAt(1) * view.size.x / view.size.y);
    return focalLength / (2 * *lens.aperture);
}

AffineTransform Viewpoint::eye() const {
    AffineTransform moved = view.eye;
    moved.origin = moved.point({sample.lensOffset() * apertureRadius(), 0});
    return moved;
}

glm::mat4 Viewpoint::projection() const {
    const float pixel = view.heightAt(1) / view.size.y;
    const Vec2 half = view.size * pixel / 2.F;
    // Whatever is at the focus distance stays where it is as the eye moves.
    const Vec2 middle = sample.pixelOffset() * pixel - sample.lensOffset() * apertureRadius() / view.lens.focus;
    const Vec2 low = middle - half;
    const Vec2 high = middle + half;
    if (view.lens.projection == Projection::Orthographic)
        return glm::ortho(low.x, high.x, low.y, high.y, 0.F, 1e5F * nearest);
    glm::mat4 matrix = glm::frustum(low.x, high.x, low.y, high.y, 1.F, 2.F);
    // The backdrop lies just beyond this depth, which is that of infinity.
    constexpr float deepest = 0.99998F;
    matrix[2][2] = -deepest;
    matrix[3][2] = -(1 + deepest) * nearest;
    return matrix;
}

bool Viewpoint::canMirror() const {
    return quality != RenderQuality::Low && !isTransparent && view.lens.projection == Projection::Perspective &&
           view.eye.origin.y > 0;
}

AffineTransform Viewpoint::mirrorEye() const {
    const Vec3 flip(1, -1, 1);
    const AffineTransform above = eye();
    return {above.x * flip, -above.y * flip, above.z * flip, above.origin * flip};
}

glm::mat4 Viewpoint::mirrorProjection() const {
    const AffineTransform below = mirrorEye();
    glm::mat4 matrix = projection();
    matrix[2][1] = -matrix[2][1];
    // A point's height over its depth is at most the length of the ray through a corner, at a depth of 1.
    const float steepest = glm::length(Vec3(1 / matrix[0][0], 1 / matrix[1][1], 1));
    const glm::vec4 height(below.x.y, below.y.y, below.z.y, below.origin.y);
    for (int column = 0; column < 4; ++column) matrix[column][2] = 2 / steepest * height[column] - matrix[column][3];
    return matrix;
}

}  // namespace covey
