#include "app/editor/viewport/tools/link_tool.h"

#include <utility>

#include "app/editor/document/document.h"
#include "core/edit/handles/guides.h"
#include "core/edit/handles/link_guides.h"
#include "core/edit/new_entities.h"

namespace covey {

QString LinkTool::hint() const {
    return start_ ? tr("Click where it ends. Far above makes a ladder, far below a drop, and anywhere else a jump.")
                  : tr("Click where walkers get onto the link.");
}

std::optional<Link> LinkTool::linkTo(const Pointer& pointer) const {
    if (!start_ || pointer.isOver(*start_)) return std::nullopt;
    return linkBetween(*start_, pointer.groundPoint(), WalkerScale::of(*pointer.list).value_or(WalkerScale{}));
}

bool LinkTool::press(const Pointer& pointer) {
    link_ = linkTo(pointer);
    if (!start_) start_ = pointer.groundPoint();
    return true;
}

void LinkTool::release() {
    if (start_ && link_) concludeByAdding(newLink(document().scene(), *start_, *link_));
}

bool LinkTool::takeBack() {
    link_.reset();
    return std::exchange(start_, std::nullopt).has_value();
}

void LinkTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (start_) drawLanding(*start_, debugLines);
    if (!pointer) return;
    drawLanding(pointer->groundPoint(), debugLines);
    if (const std::optional<Link> link = linkTo(*pointer); link && start_)
        drawLink(*link, {.origin = *start_}, pointer->view, debugLines.pen(LineStyle::Selected, 2));
}

}  // namespace covey
