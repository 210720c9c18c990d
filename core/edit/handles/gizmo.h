#pragma once

#include <array>

#include "core/edit/transform_edits.h"
#include "core/geometry/debug_lines.h"
#include "core/geometry/view.h"

namespace covey {

enum class GizmoMode : std::uint8_t { Move, Rotate, Scale };

/// A part of a gizmo.
struct GizmoHandle {
    enum class Kind : std::uint8_t { Axis, Plane, Center };
    Kind kind = Kind::Center;
    int axis = 0;  ///< A plane's is the one that it is square to.

    bool operator==(const GizmoHandle&) const = default;
};

/// Handles that move, turn or scale a selection. It keeps its size on the screen.
class Gizmo {
public:
    static constexpr float pixels = 84;
    // The steps that it snaps to.
    static constexpr float meterStep = 0.5F;
    static constexpr float degreeStep = 15;
    static constexpr float factorStep = 0.1F;

    /// There is a movable at least. With `isLocal`, and for scaling, it has the axes of the first.
    Gizmo(GizmoMode mode, const std::vector<Movable>& movables, bool isLocal, View view);

    std::optional<GizmoHandle> handleAt(Vec2 pixel) const;
    /// A point of the handle that can be seen and taken.
    Vec3 pointOn(GizmoHandle handle) const;
    void draw(std::optional<GizmoHandle> lit, DebugLines& debugLines) const;
    /// What a drag of the handle between two pixels does. A turn carries on from that of `last`, past half a circle.
    TransformChange dragged(GizmoHandle handle, Vec2 from, Vec2 to, bool snaps, const TransformChange& last) const;

private:
    Vec3 axisOf(int axis) const { return std::array{axes_.x, axes_.y, axes_.z}.at(axis % 3); }
    /// Without those that are seen too nearly end on or edge on to be dragged.
    std::vector<GizmoHandle> handles() const;
    std::vector<Vec3> outlineOf(GizmoHandle handle) const;
    /// From the origin to where the pixel is on the handle's line or plane.
    std::optional<Vec3> reachAt(GizmoHandle handle, Vec2 pixel) const;
    float degreesBetween(GizmoHandle handle, Vec2 from, Vec2 to) const;

    GizmoMode mode_;
    View view_;
    AffineTransform axes_;
    float size_;
    Vec3 towardEye_;
};

}  // namespace covey
