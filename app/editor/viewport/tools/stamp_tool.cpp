#include "app/editor/viewport/tools/stamp_tool.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "app/editor/document/document.h"
#include "core/edit/clipboard.h"
#include "core/edit/handles/guides.h"
#include "core/edit/walkers/doorways.h"
#include "core/edit/walkers/floors.h"
#include "core/present/appearance.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"

namespace covey {

StampTool::StampTool(Document& document, SelectionModel& selection, Scene clipboard)
    : Tool(document, selection), clipboard_(std::move(clipboard)), baseHeight_(baseHeightOf(clipboard_)) {}

FloorUse StampTool::floorUse() const {
    const bool flies = std::ranges::any_of(clipboard_.entities, [&](const Entity& entity) {
        const Value& has = entity.components();
        return (has["agent"].isObject() || has["spawner"].isObject()) && !isWalker(clipboard_, entity.id());
    });
    return flies && !isGrounded() ? FloorUse::Never : FloorUse::AmongWalkers;
}

QString StampTool::hint() const {
    return (isEffect(clipboard_) ? tr("Put “%1” in the scene, or on an agent to give it to the whole flock.")
                                 : tr("Click to place “%1”."))
        .arg(label());
}

std::optional<Pick> StampTool::carrierUnder(const Pointer& pointer) const {
    return isEffect(clipboard_) ? pointer.pickedAgent() : std::nullopt;
}

std::optional<Doorway> StampTool::doorwayFor(const Pointer& pointer) const {
    return baseHeight_ ? doorwayAround(*pointer.list, *pointer.ignored, pointer.groundPoint()) : std::nullopt;
}

float StampTool::degreesFor(const Pointer& pointer) const {
    const std::optional<Doorway> doorway = doorwayFor(pointer);
    const Vec3 along = doorway ? doorway->to - doorway->from : Vec3(1, 0, 0);
    return glm::degrees(std::atan2(-along.z, along.x));
}

Vec3 StampTool::landingFor(const Pointer& pointer) const {
    if (const std::optional<Doorway> doorway = doorwayFor(pointer)) return (doorway->from + doorway->to) / 2.F;
    // A flock that is written at a height keeps that, and what goes with it stays on the ground.
    const bool hasOwnHeight = floorUse() == FloorUse::Never &&
                              decoded<Vec3>(*fieldValue(clipboard_, firstId() + ".transform.position")).y > 0;
    return baseHeight_ || hasOwnHeight ? pointer.groundPoint() : pointer.pointFor(clipboard_, firstId());
}

Vec3 StampTool::offsetFor(const Pointer& pointer) const {
    const Vec3 point = landingFor(pointer);
    if (baseHeight_) return point - worldUp * *baseHeight_;
    // A walker's point has its radius in it already, so any height of its own would make it hover.
    return isGrounded() ? point - worldUp * decoded<Vec3>(*fieldValue(clipboard_, firstId() + ".transform.position"))
                        : point;
}

void StampTool::click(const Pointer& pointer) {
    const std::optional<Pick> picked = carrierUnder(pointer);
    const ResolvedEntity* carrier = picked ? &pointer.list->entity(picked->entity) : nullptr;
    const Result<Pasted> result =
        carrier ? pastedOnto(document().scene(), clipboard_, carrier->id, (*carrier)->members(), shapeRadius(*carrier))
                : pastedAt(document().scene(), clipboard_, offsetFor(pointer), degreesFor(pointer));
    if (result)
        conclude(tr("Add %1").arg(label()), result->scene, result->roots.empty() ? "" : result->roots.front());
    else
        conclude({}, result.problems(), {});
}

void StampTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (!pointer) return;
    if (const std::optional<Pick> carrier = carrierUnder(*pointer)) {
        drawRing(pointer->view, carrier->point, 14, debugLines.pen(LineStyle::Selected, 2));
        return;
    }
    drawLanding(landingFor(*pointer), debugLines);
}

}  // namespace covey
