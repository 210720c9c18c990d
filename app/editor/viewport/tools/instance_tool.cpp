#include "app/editor/viewport/tools/instance_tool.h"

#include "app/editor/document/document.h"
#include "core/edit/handles/guides.h"
#include "core/edit/tree_edits.h"
#include "core/scene/field_access.h"

namespace covey {

bool InstanceTool::isGrounded() const { return isWalker(document().scene(), base_); }

FloorUse InstanceTool::floorUse() const {
    const Result<Value> agent = fieldValue(document().scene(), base_ + ".agent");
    return agent && agent->isObject() && !isGrounded() ? FloorUse::Never : FloorUse::AmongWalkers;
}

Vec3 InstanceTool::pointUnder(const Pointer& pointer) const { return pointer.pointFor(document().scene(), base_); }

void InstanceTool::click(const Pointer& pointer) {
    if (const Entity* base = document().scene().find(base_))
        add(newInstance(document().scene(), *base, pointUnder(pointer)));
    else
        conclude();
}

void InstanceTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (pointer) drawLanding(pointUnder(*pointer), debugLines);
}

}  // namespace covey
