#include "app/editor/tools/stamp_tool.h"

#include "app/editor/document.h"
#include "core/edit/clipping.h"
#include "core/edit/guides.h"
#include "core/present/looks.h"
#include "core/scene/field_access.h"
#include "core/schema/codec.h"

namespace covey {

QString StampTool::hint() const {
    return (isEffect(clipping_) ? tr("Put “%1” in the scene, or on an agent to give it to the whole flock.")
                                : tr("Click to place “%1”."))
        .arg(label());
}

std::optional<Pick> StampTool::carrierUnder(const Pointer& pointer) const {
    return isEffect(clipping_) ? pointer.pickedAgent() : std::nullopt;
}

Vec3 StampTool::offsetFor(const Pointer& pointer) const {
    const Vec3 point = pointer.pointFor(clipping_, firstId());
    // A walker's point has its radius in it already, so any height of its own would make it hover.
    return isGrounded() ? point - worldUp * decoded<Vec3>(*fieldValue(clipping_, firstId() + ".transform.position"))
                        : point;
}

void StampTool::click(const Pointer& pointer) {
    const std::optional<Pick> picked = carrierUnder(pointer);
    const ResolvedEntity* carrier = picked ? &pointer.list->entity(picked->entity) : nullptr;
    const Result<Pasted> result =
        carrier ? pastedOnto(document().scene(), clipping_, carrier->id, (*carrier)->members(), shapeRadius(*carrier))
                : pastedAt(document().scene(), clipping_, offsetFor(pointer));
    if (result)
        conclude(tr("Add %1").arg(label()), result->scene, result->roots.empty() ? "" : result->roots.front());
    else
        conclude({}, result.problems(), {});
}

void StampTool::draw(const Pointer* pointer, Sketch& sketch) const {
    if (!pointer) return;
    if (const std::optional<Pick> carrier = carrierUnder(*pointer)) {
        drawRing(pointer->view, carrier->point, 14, sketch.pen(Ink::Selected, 2));
        return;
    }
    drawLanding(pointer->pointFor(clipping_, firstId()), sketch);
}

}  // namespace covey
