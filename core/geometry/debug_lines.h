#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/math/affine_transform.h"

namespace covey {

struct View;
struct SolidForm;

/// What a guide stands for; the theme gives each its color.
enum class LineStyle : std::uint8_t {
    Quiet,
    Selected,
    Volume,
    Faint,
    Handle,
    Trigger,
    Prediction,
    AxisX,
    AxisY,
    AxisZ,
    Link,
    Costly,
    Barred,
    FirstPush
};
/// This many styles from `FirstPush` on tell goals apart.
inline constexpr int pushStyles = 7;

/// A line with a width in pixels. With both ends on one point it is a round dot.
struct Stroke {
    Vec3 from{0};
    Vec3 to{0};
    LineStyle lineStyle = LineStyle::Quiet;
    float pixels = 1;
};

/// Outlines of simple solids, as strokes.
class DebugLines {
public:
    /// Sets what the following are drawn with.
    DebugLines& pen(LineStyle lineStyle, float pixels = 1.25F);

    void line(Vec3 from, Vec3 to) { strokes_.push_back({from, to, lineStyle_, pixels_}); }
    void dot(Vec3 at) { line(at, at); }
    void polyline(std::span<const Vec3> points);
    /// `u` and `v` are two of its radii, square to each other.
    void ellipse(Vec3 center, Vec3 u, Vec3 v) { arc(center, u, v, 360); }
    /// The part of that ellipse that lies around `u`.
    void arc(Vec3 center, Vec3 u, Vec3 v, float degrees, float degreesApart = 7.6F);
    /// A dot that can be dragged.
    void handle(Vec3 at);
    /// Its head faces the eye.
    void arrow(Vec3 from, Vec3 to, const View& view);
    // These three fill the cube from -1 to 1 in `space`.
    void box(const AffineTransform& space);
    void ball(const AffineTransform& space);
    void cylinder(const AffineTransform& space);
    /// The outline of a box, sphere or cylinder.
    void solid(const SolidForm& form, const AffineTransform& placement);
    /// Around the unit vector `axis`; `degrees` is the whole angle.
    void cone(Vec3 tip, Vec3 axis, float degrees, float length);

    void append(const DebugLines& other) {
        strokes_.insert(strokes_.end(), other.strokes_.begin(), other.strokes_.end());
    }

    const std::vector<Stroke>& strokes() const { return strokes_; }

private:
    std::vector<Stroke> strokes_;
    LineStyle lineStyle_ = LineStyle::Quiet;
    float pixels_ = 1;
};

}  // namespace covey
