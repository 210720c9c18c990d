#pragma once

#include <array>

#include "core/edit/transform_edits.h"
#include "core/geometry/sketch.h"
#include "core/geometry/view.h"

namespace covey {

enum class GizmoMode : std::uint8_t { Move, Rotate, Scale };

/// A part of a gizmo.
struct Grip {
    enum class Kind : std::uint8_t { Axis, Plane, Center };
    Kind kind = Kind::Center;
    int axis = 0;  ///< A plane's is the one that it is square to.

    bool operator==(const Grip&) const = default;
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

    std::optional<Grip> gripAt(Vec2 pixel) const;
    /// A point of the grip that can be seen and taken.
    Vec3 pointOn(Grip grip) const;
    void draw(std::optional<Grip> lit, Sketch& sketch) const;
    /// What a drag of the grip between two pixels does. A turn carries on from that of `last`, past half a circle.
    TransformChange dragged(Grip grip, Vec2 from, Vec2 to, bool snaps, const TransformChange& last) const;

private:
    Vec3 axisOf(int axis) const { return std::array{axes_.x, axes_.y, axes_.z}.at(axis % 3); }
    /// Without those that are seen too nearly end on or edge on to be dragged.
    std::vector<Grip> grips() const;
    std::vector<Vec3> outlineOf(Grip grip) const;
    /// From the origin to where the pixel is on the grip's line or plane.
    std::optional<Vec3> reachAt(Grip grip, Vec2 pixel) const;
    float degreesBetween(Grip grip, Vec2 from, Vec2 to) const;

    GizmoMode mode_;
    View view_;
    Placement axes_;
    float size_;
    Vec3 towardEye_;
};

}  // namespace covey
