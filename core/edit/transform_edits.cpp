#include "core/edit/transform_edits.h"

#include <glm/trigonometric.hpp>

#include "core/edit/key_edits.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"

namespace covey {
namespace {

AffineTransform turnAbout(Vec3 axis, float degrees) {
    const AffineTransform toAxis = AffineTransform::facing({}, axis, anyPerpendicular(axis));
    return toAxis * AffineTransform::from({}, {0, 0, degrees}, Vec3(1)) * toAxis.inverse();
}

AffineTransform withoutScale(const AffineTransform& placement) {
    const Vec3 front = unitOr(placement.z, modelFront);
    return AffineTransform::facing({}, front, unitOr(across(placement.y, front), anyPerpendicular(front)));
}

/// A part that stays as it was keeps all its digits.
Result<Scene> withVectorChanged(Scene scene, const std::string& path, double time, double perUnit,
                                const std::function<Vec3(Vec3)>& change) {
    Result<Value> value = valueAtTime(scene, path, time);
    if (!value) return value.problems();
    const Value old = *value;
    const Vec3 before = decoded<Vec3>(old);
    const Vec3 after = change(before);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(after[axis] - before[axis]) * perUnit > 0.1)
            value->editItems()[axis] = std::round(after[axis] * perUnit) / perUnit + 0.0;
    return *value == old ? std::move(scene) : withFieldEdited(std::move(scene), path, *value, time);
}

Result<Scene> withMovableChanged(Scene scene, const Movable& movable, const TransformChange& change, double time) {
    const AffineTransform toParent = movable.parentSpace.inverse();
    if (!std::isfinite(toParent.meanScale()))
        return Problem{movable.id, "its parent has a scale of 0, so it cannot move"};
    const AffineTransform turn = change.degrees == 0 ? AffineTransform{} : turnAbout(change.axis, change.degrees);
    const AffineTransform own = withoutScale(movable.place);
    const Vec3 arm = movable.place.origin - change.pivot;
    const Vec3 stretched = change.factors == Vec3(1) ? arm : own.vector(own.inverse().vector(arm) * change.factors);
    const Vec3 shift = toParent.vector(change.offset + (turn.vector(stretched) - arm));

    const std::string path = movable.id + ".transform.";
    Result<Scene> result =
        withVectorChanged(std::move(scene), path + "position", time, 100, [&](Vec3 at) { return at + shift; });
    if (result && change.degrees != 0)
        result = withVectorChanged(std::move(*result), path + "rotation", time, 100, [&](Vec3 angles) {
            const AffineTransform parent = withoutScale(movable.parentSpace);
            const AffineTransform turned =
                parent.inverse() * turn * parent * AffineTransform::from({}, angles, Vec3(1));
            return transformOf(turned, angles + parent.inverse().vector(change.axis) * change.degrees).rotation;
        });
    if (result && change.factors != Vec3(1))
        result = withVectorChanged(std::move(*result), path + "scale", time, 1000,
                                   [&](Vec3 scale) { return scale * change.factors; });
    return result;
}

}  // namespace

Result<Scene> withFieldEdited(Scene scene, const std::string& path, const std::optional<Value>& value, double time) {
    const auto set = [&] {
        return value ? withValueAtTime(std::move(scene), path, *value, time) : withField(std::move(scene), path, value);
    };
    const std::string id = path.substr(0, path.find('.'));
    if (path != id + ".transform.position" || animationOf(scene, id).find("transform.position") || !scene.find(id) ||
        !fieldValue(scene, id + ".bounds")->isObject())
        return set();

    const Value from = *fieldValue(scene, path);
    Result<Scene> moved = set();
    const Result<Value> to = moved ? fieldValue(*moved, path) : moved.problems();
    if (!to || to->items().size() != 3 || *to == from) return moved;
    Value center = *valueAtTime(*moved, id + ".bounds.center", time);
    for (std::size_t axis = 0; axis < 3; ++axis)
        // To a micrometer, which hides the rounding of the sum.
        if (const double shift = to->items()[axis].number() - from.items()[axis].number(); shift != 0)
            center.editItems()[axis] = std::round((center.items()[axis].number() + shift) * 1e6) / 1e6 + 0.0;
    return withValueAtTime(std::move(*moved), id + ".bounds.center", center, time);
}

std::vector<Movable> movablesOf(const DrawList& list, const std::vector<std::string>& ids) {
    const ResolvedScene& scene = list.scene();
    const std::vector<bool> isMoved = subtreesOf(scene, ids);
    std::vector<Movable> movables;
    for (const std::string& id : ids) {
        const std::optional<EntityIndex> index = scene.find(id);
        if (!index || scene.entities[*index].isSpawned) continue;
        const ResolvedEntity& entity = list.entity(*index);
        if (entity.parent && isMoved[*entity.parent]) continue;
        const auto placeOf = [&](EntityIndex one) {
            return entity->hasMembers() ? list.entity(one).start : list.poses[one].place;
        };
        Movable& movable = movables.emplace_back(
            Movable{id, entity.parent ? placeOf(*entity.parent) : AffineTransform{}, placeOf(*index)});
        const std::vector<Waypoint> points =
            entity->hasMembers() ? std::vector<Waypoint>() : entity->path.value_or(Path{}).points;
        for (const Waypoint& point : points) movable.middle += point.position / float(points.size());
        movable.middle = movable.place.point(movable.middle);
    }
    return movables;
}

Result<Scene> withTransformChanged(Scene scene, const std::vector<Movable>& movables, const TransformChange& change,
                                   double time) {
    std::vector<std::string> ids(movables.size());
    std::ranges::transform(movables, ids.begin(), &Movable::id);
    const Movable* next = movables.data();
    return withEach(std::move(scene), ids, [&](Scene part, const std::string& /*id*/) {
        return withMovableChanged(std::move(part), *next++, change, time);
    });
}

Transform transformOf(const AffineTransform& placement, Vec3 near) {
    const AffineTransform turn = withoutScale(placement);
    const float level = std::hypot(turn.z.x, turn.z.z);
    // Looking straight up or down, yaw and roll are one turn.
    const Vec3 angles =
        glm::degrees(level > 1e-4F ? Vec3(std::atan2(-turn.z.y, level), std::atan2(turn.z.x, turn.z.z),
                                          std::atan2(turn.x.y, turn.y.y))
                                   : Vec3(std::atan2(-turn.z.y, level), std::atan2(-turn.x.z, turn.x.x), 0));
    const auto nearest = [&](Vec3 same) { return same + glm::round((near - same) / 360.F) * 360.F; };
    const Vec3 first = nearest(angles);
    const Vec3 second = nearest({180 - angles.x, angles.y + 180, angles.z + 180});
    return {placement.origin,
            glm::distance(first, near) <= glm::distance(second, near) ? first : second,
            {glm::dot(placement.x, turn.x), glm::dot(placement.y, turn.y), glm::dot(placement.z, turn.z)}};
}

}  // namespace covey
