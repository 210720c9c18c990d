#include "app/editor/viewport/tools/select_tool.h"

#include <set>

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"

namespace covey {

QString SelectTool::hint() const {
    if (handle_) return tr("Hold Ctrl to turn snapping on or off. Esc cancels.");
    if (drag_) return tr("Hold Shift to move up and down. Esc cancels.");
    if (selection().get().point)
        return tr("Drag the point, or the blue dot for its radius. Delete removes it. Drag a small dot to insert one.");
    return tr(
        "Click or box to select, and drag to move. Right-drag or Alt-drag orbits, with Shift pans; scrolling zooms.");
}

bool SelectTool::press(const Pointer& pointer) {
    before_ = selection().get();
    ifClicked_.reset();
    drag_ = mode_ ? dragOfGizmo(pointer, before_, *mode_) : dragOfEmitter(pointer, before_);
    if (const std::optional<Gizmo> gizmo = mode_ ? gizmoOf(pointer, before_, *mode_) : std::nullopt)
        handle_ = gizmo->handleAt(pointer.pixel);
    if (drag_) return true;
    if (drag_ = dragOfLinkEnd(pointer, before_); drag_) return true;
    if (drag_ = dragOfPath(pointer, before_); drag_) return true;

    const bool adds = pointer.shift || pointer.control;
    const std::optional<Pick> picked = pointer.picked();
    if (!picked) {
        boxCorner_ = pointer.pixel;
        if (!adds) ifClicked_ = Selection{};
        return true;
    }
    const std::string id(pointer.list->entity(picked->entity).ownerId());
    const Selection next = adds ? before_.toggled(id) : Selection{id, picked->member};
    const std::optional<Pick> held = adds ? std::nullopt : selectedBehind(pointer, *picked);
    // What is selected already stays so until it is clear that this is no drag.
    if (held || (before_.has(id) && (adds || !before_.others.empty())))
        ifClicked_ = next;
    else
        selection().set(next);
    drag_ = dragOfSelection(pointer, selection().get(), held.value_or(*picked).point);
    return true;
}

std::optional<Pick> SelectTool::selectedBehind(const Pointer& pointer, const Pick& front) const {
    const ResolvedScene& scene = pointer.list->scene();
    const std::optional<EntityIndex> selected = scene.find(before_.entity);
    if (!selected || scene.entities[*selected].isMany() || !scene.entities[front.entity].isMany()) return std::nullopt;
    return pickOnly(*pointer.list, *pointer.ignored, pointer.view, pointer.pixel, *selected);
}

void SelectTool::drag(const Pointer& pointer) {
    if (boxCorner_) selectBoxed(pointer, *boxCorner_);
    if (!drag_) return;
    const std::optional<std::size_t> point = drag_->point;
    note(document().preview(drag_->name, drag_->edit(document().sceneBeforeGesture(), pointer)));
    if (point) selection().set({.entity = before_.entity, .point = point});
}

void SelectTool::selectBoxed(const Pointer& pointer, Vec2 corner) {
    std::vector<std::string> ids = pointer.shift || pointer.control ? before_.ids() : std::vector<std::string>();
    std::set<std::string> known(ids.begin(), ids.end());
    for (const EntityIndex index : entitiesIn(*pointer.list, *pointer.ignored, pointer.view, corner, pointer.pixel))
        if (const auto [id, isNew] = known.emplace(pointer.list->entity(index).ownerId()); isNew) ids.push_back(*id);
    selection().set(Selection::of(std::move(ids)));
}

void SelectTool::click(const Pointer& pointer) {
    if (ifClicked_) selection().set(*ifClicked_);
    if (!drag_ || !drag_->point || handle_) return;
    // A click on a point only selects it, and one between two makes it as well.
    if (drag_->makesPoint) drag(pointer);
    selection().set({.entity = before_.entity, .point = drag_ ? drag_->point : std::nullopt});
}

void SelectTool::finish() {
    drag_.reset();
    handle_.reset();
    boxCorner_.reset();
    document().finishGesture();
}

void SelectTool::drawHandles(const Pointer& pointer, DebugLines& debugLines) const {
    const Selection& selected = selection().get();
    drawPathHandles(pointer, selected, debugLines);
    drawLinkHandle(pointer, selected, debugLines);
    if (!mode_)
        drawEmitterHandles(pointer, selected, debugLines);
    else if (const std::optional<Gizmo> gizmo = gizmoOf(pointer, selected, *mode_))
        gizmo->draw(drag_ || boxCorner_ ? handle_ : gizmo->handleAt(pointer.pixel), debugLines);
    if (!boxCorner_) return;
    const Vec2 from = *boxCorner_;
    const Vec2 to = pointer.pixel;
    std::vector<Vec3> box;
    for (const Vec2 corner : {from, Vec2(to.x, from.y), to, Vec2(from.x, to.y), from})
        box.push_back(pointer.pointAtFocus(corner));
    debugLines.pen(LineStyle::Handle, 1).polyline(box);
}

}  // namespace covey
