#include "app/editor/tools/select_tool.h"

#include "app/editor/document.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/selection_model.h"
#include "core/edit/guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

/// How far a point moves in the world to follow the pointer from `from`. It keeps its height, or with Shift moves
/// only up and down. Seen from the side, where level motion would run away, it moves across the picture instead.
Vec3 movement(const Pointer& pointer, Vec2 from, Vec3 point) {
    const View& view = pointer.view;
    const Ray before = view.rayAt(from);
    const Ray now = view.rayAt(pointer.pixel);
    const bool isFromSide = std::abs(view.eye.z.y) < 0.1F;
    const Vec3 normal = pointer.shift || isFromSide ? unitOr(across(view.eye.z, worldUp), view.eye.z) : worldUp;
    const std::optional<Vec3> start = before.meet(point, normal);
    const std::optional<Vec3> end = now.meet(point, normal);
    if (!start || !end || glm::distance(*end, now.origin) > 20 * pointer.focusDistance) return Vec3(0);
    if (pointer.shift) return (*end - *start) * worldUp;
    return (*end - *start) * (isFromSide ? Vec3(1) : Vec3(1, 0, 1));
}

}  // namespace

QString SelectTool::hint() const {
    if (grab_) return tr("Hold Shift to move up and down. Esc cancels.");
    return tr(
        "Click to select. Drag a thing to move it, or the background to orbit. Shift-drag pans; scrolling zooms.");
}

std::optional<SelectTool::Grab> SelectTool::handleUnder(const Pointer& pointer) const {
    const std::optional<EntityIndex> index = pointer.frame->scene().find(selection().get().entity);
    if (!index) return std::nullopt;
    const ResolvedEntity& entity = pointer.frame->scene().entities[*index];
    const Placement space = pointer.frame->place(entity.geometryMount());
    const std::vector<Waypoint> points = entity->path.value_or(Path{}).points;
    for (std::size_t i = 0; i < points.size(); ++i)
        if (pointer.isOver(space.point(points[i].position)))
            return Grab{entity.id, space.point(points[i].position), pointer.pixel, i, space};
    return std::nullopt;
}

std::optional<FieldHandle> SelectTool::fieldHandleUnder(const Pointer& pointer) const {
    const std::optional<EntityIndex> index = pointer.frame->scene().find(selection().get().entity);
    const EmitterPlan* emitter = index ? pointer.frame->plan().emitterOf(*index) : nullptr;
    if (!emitter) return std::nullopt;
    for (FieldHandle& handle : emitterHandles(
             *emitter, placeOfMember(*pointer.frame, emitter->entity, selection().get().member), pointer.view))
        if (pointer.isOver(handle.position)) return std::move(handle);
    return std::nullopt;
}

void SelectTool::dragFieldHandle(const Pointer& pointer, const FieldHandle& handle) {
    const Ray ray = pointer.view.rayAt(pointer.pixel);
    const std::optional<Vec3> to =
        handle.rail ? ray.nearestOn(handle.position, *handle.rail) : ray.meet(handle.position, pointer.view.eye.z);
    if (!to) return;
    const std::string path = selection().get().entity + ".emitter." + std::string(handle.key);
    note(document().preview(tr("Change %1").arg(translated(Emitter::table().find(handle.key)->label)),
                            withField(document().scene(), path, handle.valueAt(*to))));
}

bool SelectTool::press(const Pointer& pointer) {
    grab_ = handleUnder(pointer);
    fieldHandle_ = grab_ ? std::nullopt : fieldHandleUnder(pointer);
    if (grab_ || fieldHandle_) return true;
    const std::optional<Pick> picked = pointer.picked();
    if (!picked) return false;
    const std::string id(pointer.frame->scene().entities[picked->entity].ownerId());
    selection().set({id, picked->member});
    grab_ = Grab{.entity = id, .point = picked->point, .pixel = pointer.pixel, .scene = document().resolved()};
    return true;
}

void SelectTool::drag(const Pointer& pointer) {
    if (fieldHandle_) dragFieldHandle(pointer, *fieldHandle_);
    if (!grab_) return;
    Grab& grab = *grab_;
    grab.offset += movement(pointer, std::exchange(grab.pixel, pointer.pixel), grab.point + grab.offset);
    const Scene& before = document().sceneBeforeGesture();
    const Vec3 local = grab.space.inverse().point(grab.point + grab.offset);
    if (!grab.handle)
        note(document().preview(tr("Move"), withEntityMoved(before, *grab.scene, grab.entity, grab.offset)));
    else if (std::isfinite(lengthSquared(local)))
        note(document().preview(tr("Move Point"), withPointMoved(before, grab.entity, *grab.handle, local)));
}

void SelectTool::click(const Pointer& /*pointer*/) {
    if (!grab_ && !fieldHandle_) selection().set({});
}

void SelectTool::finish() {
    grab_.reset();
    fieldHandle_.reset();
    document().finishGesture();
}

}  // namespace covey
