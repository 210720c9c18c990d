#include "app/editor/viewport/tools/drags.h"

#include "app/editor/inspector/row_layout.h"
#include "core/edit/handles/emitter_handles.h"
#include "core/edit/key_edits.h"
#include "core/edit/layer_edits.h"
#include "core/edit/new_entities.h"
#include "core/edit/path_edits.h"

namespace covey {
namespace {

/// A point that follows the pointer. It keeps its height, or with Shift moves only up and down. Seen from the side,
/// where level motion would run away, it moves across the picture instead.
class HeldPoint {
public:
    HeldPoint(const Pointer& pointer, Vec3 point) : point_(point), pixel_(pointer.pixel) {}

    Vec3 follow(const Pointer& pointer) {
        const View& view = pointer.view;
        const Ray now = view.rayAt(pointer.pixel);
        const bool isFromSide = std::abs(view.eye.z.y) < 0.1F;
        const Vec3 normal = pointer.shift || isFromSide ? unitOr(across(view.eye.z, worldUp), view.eye.z) : worldUp;
        const std::optional<Vec3> start = view.rayAt(std::exchange(pixel_, pointer.pixel)).meet(point_, normal);
        const std::optional<Vec3> end = now.meet(point_, normal);
        const Vec3 level = isFromSide ? Vec3(1) : Vec3(1, 0, 1);
        if (start && end && glm::distance(*end, now.origin) <= 20 * pointer.focusDistance)
            point_ += (*end - *start) * (pointer.shift ? worldUp : level);
        return point_;
    }

private:
    Vec3 point_;
    Vec2 pixel_;
};

struct SelectedPath {
    Path path;
    AffineTransform space;

    static std::optional<SelectedPath> of(const Pointer& pointer, const Selection& selection) {
        const std::optional<EntityIndex> index =
            selection.others.empty() ? pointer.list->scene().find(selection.entity) : std::nullopt;
        if (!index || pointer.ignores(*index)) return std::nullopt;
        const ResolvedEntity& entity = pointer.list->entity(*index);
        const SelectedPath found{entity->path.value_or(Path{}), pointer.list->geometrySpace(*index)};
        const bool isSound =
            std::isfinite(found.space.inverse().meanScale()) && selection.point.value_or(0) < found.path.points.size();
        return isSound ? std::optional(found) : std::nullopt;
    }
    Vec3 pointAt(std::size_t point) const { return space.point(path.points[point].position); }
    Vec3 radiusHandle(std::size_t point) const {
        return pointAt(point) + space.vector(sideAt(path, point)) * path.points[point].radius.value_or(path.radius);
    }
};

struct SelectedEmitter {
    PlacedEmitter emitter;
    AffineTransform place;

    static std::optional<SelectedEmitter> of(const Pointer& pointer, const Selection& selection) {
        const std::optional<EntityIndex> index =
            selection.others.empty() ? pointer.list->scene().find(selection.entity) : std::nullopt;
        if (!index || pointer.ignores(*index)) return std::nullopt;
        const ResolvedEntity& entity = pointer.list->entity(*index);
        const std::optional<Emitter>& emitter = entity->emitter;
        if (!emitter) return std::nullopt;
        return SelectedEmitter{{*emitter, entity.attachment}, pointer.list->placeOfMember(*index, selection.member)};
    }
};

struct SelectedLink {
    Vec3 end;  ///< In the world.
    AffineTransform toLocal;

    static std::optional<SelectedLink> of(const Pointer& pointer, const Selection& selection) {
        const std::optional<EntityIndex> index =
            selection.others.empty() ? pointer.list->scene().find(selection.entity) : std::nullopt;
        if (!index || pointer.ignores(*index)) return std::nullopt;
        const std::optional<Link>& link = pointer.list->entity(*index)->link;
        const AffineTransform& place = pointer.list->poses[*index].place;
        if (!link || !std::isfinite(place.inverse().meanScale())) return std::nullopt;
        return SelectedLink{place.point(link->end), place.inverse()};
    }
};

/// In the middle of those that are there. A layer cannot turn them.
std::optional<Gizmo> gizmoOfMembers(const Pointer& pointer, const Selection& selection, GizmoMode mode) {
    const std::optional<EntityIndex> entity = pointer.list->scene().find(selection.entity);
    const InstanceSet* set = entity ? pointer.list->membersOf(*entity) : nullptr;
    if (!set || mode == GizmoMode::Rotate) return std::nullopt;
    glm::dvec4 sum(0);
    for (const Instance& member : set->instances)
        if (std::ranges::binary_search(selection.members, member.index)) sum += glm::dvec4(member.pose.origin, 1);
    if (sum.w == 0) return std::nullopt;
    return Gizmo(mode, {{.middle = Vec3(sum / sum.w)}}, false, pointer.view);
}

std::vector<Movable> selectedMovables(const Pointer& pointer, const Selection& selection) {
    std::vector<Movable> movables = movablesOf(*pointer.list, selection.ids());
    std::erase_if(movables, [&](const Movable& movable) {
        return pointer.ignores(pointer.list->scene().find(movable.id).value_or(0));
    });
    return movables;
}

}  // namespace

std::optional<Drag> dragOfPath(const Pointer& pointer, const Selection& selection) {
    const std::optional<SelectedPath> selected = SelectedPath::of(pointer, selection);
    if (!selected) return std::nullopt;
    const std::string id = selection.entity;
    const AffineTransform toLocal = selected->space.inverse();
    const auto holding = [&](const QString& name, std::size_t point, Vec3 at, auto edit) {
        return Drag{name,
                    [=, held = HeldPoint(pointer, at)](const Scene& before, const Pointer& now) mutable {
                        return edit(before, id, point, toLocal.point(held.follow(now)));
                    },
                    point};
    };
    for (std::size_t point = 0; point < selected->path.points.size(); ++point)
        if (pointer.isOver(selected->pointAt(point)))
            return holding(Tool::tr("Move Point"), point, selected->pointAt(point), withPointMoved);
    if (const std::optional<std::size_t> point = selection.point;
        point && pointer.isOver(selected->radiusHandle(*point)))
        return holding(Tool::tr("Change Radius"), *point, selected->radiusHandle(*point),
                       [middle = selected->path.points[*point].position, side = sideAt(selected->path, *point)](
                           const Scene& before, const std::string& path, std::size_t at, Vec3 to) {
                           return withPointRadius(before, path, at, glm::dot(to - middle, side));
                       });
    const std::vector<Vec3> midpoints = midpointsOf(selected->path);
    for (std::size_t piece = 0; piece < midpoints.size(); ++piece) {
        const Vec3 at = selected->space.point(midpoints[piece]);
        if (!pointer.isOver(at)) continue;
        Drag drag = holding(Tool::tr("Insert Point"), piece + 1, at, withPointInserted);
        drag.makesPoint = true;
        return drag;
    }
    return std::nullopt;
}

std::optional<Drag> dragOfEmitter(const Pointer& pointer, const Selection& selection) {
    const std::optional<SelectedEmitter> selected = SelectedEmitter::of(pointer, selection);
    if (!selected) return std::nullopt;
    for (const FieldHandle& handle : emitterHandles(selected->emitter, selected->place, pointer.view)) {
        if (!pointer.isOver(handle.position)) continue;
        return Drag{Tool::tr("Change %1").arg(translated(Emitter::descriptor().find(handle.key)->label)),
                    [handle, path = selection.entity + ".emitter." + std::string(handle.key), time = pointer.playhead](
                        const Scene& before, const Pointer& now) {
                        const Ray ray = now.view.rayAt(now.pixel);
                        const std::optional<Vec3> to = handle.rail ? ray.nearestOn(handle.position, *handle.rail)
                                                                   : ray.meet(handle.position, now.view.eye.z);
                        return withValueAtTime(before, path, handle.valueAt(to.value_or(handle.position)), time);
                    }};
    }
    return std::nullopt;
}

std::optional<Drag> dragOfLinkEnd(const Pointer& pointer, const Selection& selection) {
    const std::optional<SelectedLink> selected = SelectedLink::of(pointer, selection);
    if (!selected || !pointer.isOver(selected->end)) return std::nullopt;
    return Drag{Tool::tr("Move Link End"), [toLocal = selected->toLocal, held = HeldPoint(pointer, selected->end),
                                            path = selection.entity + ".link.end",
                                            time = pointer.playhead](const Scene& before, Pointer now) mutable {
                    now.options.footing = Footing::Surfaces;
                    now.options.usesFloors = true;
                    if (!now.shift) held = HeldPoint(now, now.workPoint());
                    return withValueAtTime(before, path, rounded(toLocal.point(held.follow(now))), time);
                }};
}

std::optional<Gizmo> gizmoOf(const Pointer& pointer, const Selection& selection, GizmoMode mode) {
    if (!selection.members.empty()) return gizmoOfMembers(pointer, selection, mode);
    std::vector<Movable> movables = selectedMovables(pointer, selection);
    if (movables.empty()) return std::nullopt;
    if (const std::optional<SelectedPath> selected = SelectedPath::of(pointer, selection);
        selected && selection.point && mode == GizmoMode::Move)
        movables.front().middle = selected->pointAt(*selection.point);
    return Gizmo(mode, movables, pointer.options.isLocal, pointer.view);
}

std::optional<Drag> dragOfGizmo(const Pointer& pointer, const Selection& selection, GizmoMode mode) {
    const std::optional<Gizmo> gizmo = gizmoOf(pointer, selection, mode);
    const std::optional<GizmoHandle> handle = gizmo ? gizmo->handleAt(pointer.pixel) : std::nullopt;
    if (!gizmo || !handle) return std::nullopt;
    auto changeFor = [gizmo = *gizmo, handle = *handle, from = pointer.pixel,
                      last = TransformChange()](const Pointer& now) mutable {
        return last = gizmo.dragged(handle, from, now.pixel, now.snaps(), last);
    };
    if (const std::optional<SelectedPath> selected = SelectedPath::of(pointer, selection);
        selected && selection.point && mode == GizmoMode::Move)
        return Drag{Tool::tr("Move Point"),
                    [=, path = *selected, point = *selection.point](const Scene& before, const Pointer& now) mutable {
                        return withPointMoved(before, selection.entity, point,
                                              path.space.inverse().point(path.pointAt(point) + changeFor(now).offset));
                    },
                    selection.point};
    if (!selection.members.empty())
        return Drag{mode == GizmoMode::Move ? Tool::tr("Move Members") : Tool::tr("Scale Members"),
                    [=](const Scene& before, const Pointer& now) mutable {
                        return withMembersChanged(before, selection.entity, selection.members, changeFor(now),
                                                  now.playhead);
                    }};
    const std::array names{Tool::tr("Move"), Tool::tr("Rotate"), Tool::tr("Scale")};
    return Drag{names.at(std::size_t(mode)),
                [changeFor, movables = selectedMovables(pointer, selection), time = pointer.playhead](
                    const Scene& before, const Pointer& now) mutable {
                    return withTransformChanged(before, movables, changeFor(now), time);
                },
                selection.point};
}

Drag dragOfSelection(const Pointer& pointer, const Selection& selection, Vec3 point) {
    return {Tool::tr("Move"), [point, held = HeldPoint(pointer, point), movables = selectedMovables(pointer, selection),
                               time = pointer.playhead](const Scene& before, const Pointer& now) mutable {
                return withTransformChanged(before, movables, {.offset = held.follow(now) - point}, time);
            }};
}

void drawPathHandles(const Pointer& pointer, const Selection& selection, DebugLines& debugLines) {
    const std::optional<SelectedPath> selected = SelectedPath::of(pointer, selection);
    if (!selected) return;
    for (const Vec3 midpoint : midpointsOf(selected->path)) {
        const Vec3 at = selected->space.point(midpoint);
        debugLines.pen(LineStyle::Handle, pointer.isOver(at) ? 9 : 5).dot(at);
    }
    if (!selection.point) return;
    debugLines.pen(LineStyle::Trigger)
        .line(selected->pointAt(*selection.point), selected->radiusHandle(*selection.point));
    debugLines.pen(LineStyle::Trigger, 9).dot(selected->radiusHandle(*selection.point));
    debugLines.pen(LineStyle::Handle, 14).dot(selected->pointAt(*selection.point));
}

void drawLinkHandle(const Pointer& pointer, const Selection& selection, DebugLines& debugLines) {
    if (const std::optional<SelectedLink> selected = SelectedLink::of(pointer, selection))
        debugLines.handle(selected->end);
}

void drawEmitterHandles(const Pointer& pointer, const Selection& selection, DebugLines& debugLines) {
    if (const std::optional<SelectedEmitter> selected = SelectedEmitter::of(pointer, selection))
        drawEmitter(selected->emitter, selected->place, pointer.view, debugLines);
}

}  // namespace covey
