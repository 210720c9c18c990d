#pragma once

#include <string>
#include <vector>

#include "core/base/problem.h"
#include "core/present/draw_list.h"
#include "core/scene/scene.h"
#include "core/sim/frame.h"

namespace covey {

/// A move, a turn or a scaling in the world.
struct TransformChange {
    Vec3 pivot{0};
    Vec3 offset{0};
    Vec3 axis{0, 1, 0};  ///< A unit vector.
    float degrees = 0;
    Vec3 factors{1};  ///< Along each entity's own axes.
};

/// An entity, as it stood when a change began.
struct Movable {
    std::string id;
    AffineTransform parentSpace;
    AffineTransform place;
    Vec3 middle{0};  ///< Of its path, if it is one; otherwise its origin.
};

/// Sets a field as a user's edit does, typed or dragged. One that has keys gets one at `time`, and a position without
/// keys takes the entity's bounds along. With no value, the field is reset.
Result<Scene> withFieldEdited(Scene scene, const std::string& path, const std::optional<Value>& value, double time);

/// Of those that run, without any whose ancestor is among them.
std::vector<Movable> movablesOf(const DrawList& list, const std::vector<std::string>& ids);

/// Each field is set as by `withFieldEdited`.
Result<Scene> withTransformChanged(Scene scene, const std::vector<Movable>& movables, const TransformChange& change,
                                   double time);

/// The transform that gives a placement, but for any shear. Its angles are the ones nearest to `near`.
Transform transformOf(const AffineTransform& placement, Vec3 near = Vec3(0));

}  // namespace covey
