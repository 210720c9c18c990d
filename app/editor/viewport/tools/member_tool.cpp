#include "app/editor/viewport/tools/member_tool.h"

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/layer_edits.h"

namespace covey {

QString MemberTool::hint() const {
    if (selection().get().members.empty())
        return tr("Click a member, or drag round some. Shift adds, and Ctrl takes away.");
    return tr("Drag an arrow to move them by a layer. Delete hides them. Shift adds, and Ctrl takes away.");
}

bool MemberTool::press(const Pointer& pointer) {
    before_ = selection().get();
    playhead_ = pointer.playhead;
    const std::optional<Gizmo> gizmo =
        before_.members.empty() || pointer.shift ? std::nullopt : gizmoOf(pointer, before_, GizmoMode::Move);
    handle_ = gizmo ? gizmo->handleAt(pointer.pixel) : std::nullopt;
    if (handle_)
        drag_ = dragOfGizmo(pointer, before_, GizmoMode::Move);
    else
        outline_ = {pointer.pixel};
    return true;
}

void MemberTool::drag(const Pointer& pointer) {
    if (drag_) note(document().preview(drag_->name, drag_->edit(document().sceneBeforeGesture(), pointer)));
    if (outline_.empty()) return;
    const Vec2 from = outline_.front();
    const Vec2 to = pointer.pixel;
    if (!pointer.options.lassos)
        outline_ = {from, {to.x, from.y}, to, {from.x, to.y}};
    else if (glm::distance(outline_.back(), to) > 3)
        outline_.push_back(to);

    // The entity that was selected keeps the selection if it can, and otherwise the one with most members there has it.
    std::string entity = before_.entity;
    std::vector<std::uint32_t> members;
    for (const InstanceSet& set : pointer.list->sets) {
        const std::string& id = pointer.list->entity(set.entity).id;
        if (&set != pointer.list->membersOf(set.entity) || pointer.ignores(set.entity) || !document().scene().find(id))
            continue;
        if (id != before_.entity && !before_.members.empty() && (pointer.shift || pointer.control)) continue;
        std::vector<std::uint32_t> inside = membersIn(set, pointer.view, outline_);
        if (inside.empty() || (id != before_.entity && inside.size() <= members.size())) continue;
        std::tie(entity, members) = std::pair(id, std::move(inside));
        if (id == before_.entity) break;
    }
    choose(pointer, entity, members);
}

void MemberTool::click(const Pointer& pointer) {
    if (handle_) return;
    const std::optional<Pick> picked = pointer.pickedAgent();
    if (picked && picked->member)
        choose(pointer, pointer.list->entity(picked->entity).id, {*picked->member});
    else
        choose(pointer, before_.entity, {});
}

void MemberTool::choose(const Pointer& pointer, const std::string& entity, const std::vector<std::uint32_t>& members) {
    Selection next{entity};
    if (entity == before_.entity && pointer.control)
        std::ranges::set_difference(before_.members, members, std::back_inserter(next.members));
    else if (entity == before_.entity && pointer.shift)
        std::ranges::set_union(before_.members, members, std::back_inserter(next.members));
    else
        next.members = members;
    selection().set(std::move(next));
}

void MemberTool::finish() {
    const std::optional<std::string> layer =
        std::exchange(drag_, std::nullopt) ? layerPathOf(document().scene(), before_.entity, before_.members, playhead_)
                                           : std::nullopt;
    handle_.reset();
    outline_.clear();
    document().finishGesture();
    if (layer) selection().select(QString::fromStdString(*layer + ".offset"));
}

void MemberTool::drawHandles(const Pointer& pointer, DebugLines& debugLines) const {
    if (outline_.size() > 1) {
        std::vector<Vec3> loop;
        loop.reserve(outline_.size() + 1);
        for (const Vec2 pixel : outline_) loop.push_back(pointer.pointAtFocus(pixel));
        loop.push_back(loop.front());
        debugLines.pen(LineStyle::Handle, 1).polyline(loop);
    } else if (const std::optional<Gizmo> gizmo = selection().get().members.empty()
                                                      ? std::nullopt
                                                      : gizmoOf(pointer, selection().get(), GizmoMode::Move)) {
        gizmo->draw(drag_ ? handle_ : gizmo->handleAt(pointer.pixel), debugLines);
    }
}

}  // namespace covey
