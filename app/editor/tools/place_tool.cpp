#include "app/editor/tools/place_tool.h"

#include "app/editor/document.h"
#include "core/edit/guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"

namespace covey {

QString PlaceTool::hint() const {
    if (kind_ == Kind::Agent) return tr("Click to place an agent.");
    if (kind_ == Kind::Flock) return tr("Click to place a flock.");
    if (kind_ == Kind::Obstacle) return tr("Click to stand an obstacle on the ground.");
    return tr("Click to place an emitter, or click an agent to give its whole flock a trail.");
}

std::optional<Pick> PlaceTool::carrierUnder(const Pointer& pointer) const {
    const std::optional<Pick> picked = kind_ == Kind::Emitter ? pointer.picked() : std::nullopt;
    return picked && picked->member ? picked : std::nullopt;
}

Vec3 PlaceTool::pointUnder(Pointer pointer) const {
    if (kind_ == Kind::Obstacle) pointer.workHeight = 0;
    return pointer.workPoint();
}

void PlaceTool::click(const Pointer& pointer) {
    if (const std::optional<Pick> carrier = carrierUnder(pointer)) {
        giveTrail(pointer.frame->scene().entities[carrier->entity]);
        return;
    }
    constexpr std::array makers{newAgent, newFlock, newEmitter, newObstacle};
    concludeByAdding(makers.at(std::size_t(kind_))(document().scene(), pointUnder(pointer)));
}

void PlaceTool::giveTrail(const ResolvedEntity& carrier) {
    if (!carrier->emitter) {
        conclude(tr("Add Trail"), withComponent(document().scene(), carrier.id, "emitter"), carrier.id + ".emitter");
        return;
    }
    // A second emitter rides on each member as a child.
    Value child = newEntity(document().scene(), "Trail", Value::Object{{"emitter", Value::Object{}}}).json();
    child.edit("parent") = carrier.id;
    concludeByAdding(Entity(std::move(child)));
}

void PlaceTool::draw(const Pointer* pointer, Sketch& sketch) const {
    if (!pointer) return;
    if (const std::optional<Pick> carrier = carrierUnder(*pointer)) {
        drawRing(pointer->view, carrier->point, 14, sketch.pen(Ink::Selected, 2));
        return;
    }
    const Vec3 point = pointUnder(*pointer);
    drawPlumbLine(point, sketch);
    sketch.pen(Ink::Selected, 8).dot(point);
    if (kind_ == Kind::Flock) sketch.pen(Ink::Volume).ball(Placement::from(point, {}, Spawner().size / 2.F));
    if (kind_ == Kind::Obstacle)
        drawSolid({SolidShape::Box, newObstacleSize}, {.origin = point + worldUp * (newObstacleSize.y / 2)},
                  sketch.pen(Ink::Volume));
}

}  // namespace covey
