#include "app/editor/viewport/tools/place_tool.h"

#include "app/editor/document/document.h"
#include "core/edit/handles/guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"

namespace covey {

QString PlaceTool::hint() const {
    if (kind_ == Kind::Agent) return tr("Click to place an agent.");
    if (kind_ == Kind::Flock) return tr("Click to place a flock.");
    if (kind_ == Kind::Obstacle) return tr("Click to stand an obstacle on the ground.");
    if (kind_ == Kind::Volume) return tr("Click to place a volume.");
    if (kind_ == Kind::Light) return tr("Click to place a light.");
    if (kind_ == Kind::Camera) return tr("Click to place a camera. It faces the middle of the view.");
    return tr("Click to place an emitter, or click an agent to give its whole flock a trail.");
}

FloorUse PlaceTool::floorUse() const {
    const bool isAloft = kind_ == Kind::Flock || kind_ == Kind::Light || kind_ == Kind::Camera;
    return isAloft ? FloorUse::Never : FloorUse::AmongWalkers;
}

NewSizes PlaceTool::sizesFor(const Pointer& pointer) const {
    return NewSizes::among(isGrounded() ? WalkerScale::of(*pointer.list) : pointer.walkers());
}

Entity PlaceTool::entityFor(const Pointer& pointer) const {
    const Scene& scene = document().scene();
    const Vec3 point = pointUnder(pointer);
    if (kind_ == Kind::Flock) return newFlock(scene, point);
    if (kind_ == Kind::Emitter) return newEmitter(scene, point);
    if (kind_ == Kind::Obstacle) return newObstacle(scene, point, sizesFor(pointer));
    if (kind_ == Kind::Volume) return newVolume(scene, point, sizesFor(pointer));
    if (kind_ == Kind::Light) return newLight(scene, point);
    const std::optional<WalkerScale> walkers = pointer.walkers();
    return walkers ? newWalker(scene, point, *walkers) : newAgent(scene, point);
}

std::optional<Pick> PlaceTool::carrierUnder(const Pointer& pointer) const {
    return kind_ == Kind::Emitter ? pointer.pickedAgent() : std::nullopt;
}

void PlaceTool::click(const Pointer& pointer) {
    if (const std::optional<Pick> carrier = carrierUnder(pointer)) {
        giveTrail(pointer.list->entity(carrier->entity));
        return;
    }
    if (kind_ == Kind::Camera) {
        const Vec3 at = pointUnder(pointer);
        const Vec3 back = unitOr(at - pointer.pointAtFocus(pointer.view.size / 2.F), pointer.view.eye.z);
        concludeByAdding(newCamera(document().scene(),
                                   {AffineTransform::facing(at, back, unitOr(across(worldUp, back), modelFront))}));
        return;
    }
    concludeByAdding(entityFor(pointer));
}

void PlaceTool::giveTrail(const ResolvedEntity& carrier) {
    if (!carrier->emitter) {
        conclude(tr("Add Trail"), withComponent(document().scene(), carrier.id, "emitter"), carrier.id + ".emitter");
        return;
    }
    // A second emitter rides on each member as a child.
    concludeByAdding(
        asChildOf(newEntity(document().scene(), "Trail", Value::Object{{"emitter", Value::Object{}}}), carrier.id));
}

void PlaceTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (!pointer) return;
    if (const std::optional<Pick> carrier = carrierUnder(*pointer)) {
        drawRing(pointer->view, carrier->point, 14, debugLines.pen(LineStyle::Selected, 2));
        return;
    }
    const Vec3 point = pointUnder(*pointer);
    drawLanding(point, debugLines);
    if (kind_ == Kind::Flock)
        debugLines.pen(LineStyle::Volume).ball(AffineTransform::from(point, {}, Spawner().size / 2.F));
    if (kind_ != Kind::Obstacle && kind_ != Kind::Volume) return;
    const NewSizes sizes = sizesFor(*pointer);
    const Vec3 size = kind_ == Kind::Obstacle ? sizes.obstacle : sizes.volume;
    debugLines.pen(LineStyle::Volume).solid({SolidShape::Box, size}, {.origin = point + worldUp * (size.y / 2)});
}

}  // namespace covey
