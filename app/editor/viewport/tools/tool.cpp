#include "app/editor/viewport/tools/tool.h"

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/handles/link_guides.h"
#include "core/edit/scene_edits.h"
#include "core/edit/walkers/floors.h"
#include "core/scene/field_access.h"

namespace covey {

bool isWalker(const Scene& scene, const std::string& id) {
    const Result<Value> plane = fieldValue(scene, id + ".agent.plane");
    return plane && plane->text() == "xz";
}

std::optional<Pick> Pointer::picked() const {
    const std::optional<Pick> link = pickLink(*list, *ignored, view, pixel);
    return link ? link : pick(*list, *ignored, view, pixel);
}

std::optional<Pick> Pointer::pickedAgent() const {
    const std::optional<Pick> under = pick(*list, *ignored, view, pixel);
    return under && under->member ? under : std::nullopt;
}

Vec3 Pointer::workPoint() const {
    if (options.footing == Footing::Depth) return pointAtDepth(pixel, options.depth);
    const auto under = options.usesFloors ? floorUnder : surfaceUnder;
    if (const std::optional<Vec3> surface =
            options.footing == Footing::Surfaces ? under(*list, *ignored, view, pixel) : std::nullopt)
        return *surface;
    const Ray ray = view.rayAt(pixel);
    const std::optional<Vec3> onPlane =
        ray.meet({0, options.footing == Footing::Height ? options.height : 0, 0}, worldUp);
    return onPlane && glm::distance(*onPlane, ray.origin) < 4 * focusDistance ? *onPlane : pointAtFocus(pixel);
}

Vec3 Pointer::groundPoint() const {
    Pointer grounded = *this;
    grounded.options.height = 0;
    if (options.footing == Footing::Depth) grounded.options.footing = Footing::Ground;
    return grounded.workPoint();
}

Vec3 Pointer::pointFor(const Scene& scene, const std::string& id) const {
    if (!isWalker(scene, id)) return workPoint();
    return groundPoint() + worldUp * float(fieldValue(scene, id + ".agent.radius")->number());
}

std::optional<WalkerScale> Pointer::walkers() const {
    return options.footing == Footing::Height || options.footing == Footing::Depth ? std::nullopt
                                                                                   : WalkerScale::of(*list);
}

Vec3 Pointer::pointAtDepth(Vec2 at, float depth) const {
    const Ray ray = view.rayAt(at);
    return ray.origin + ray.direction * (depth / glm::dot(ray.direction, -view.eye.z));
}

bool Pointer::isOver(Vec3 point) const {
    const std::optional<Vec2> at = view.project(point);
    return at && glm::distance(*at, pixel) < pickPixels;
}

void Tool::conclude(const QString& name, Result<Scene> edited, const std::string& path) {
    isDone_ = true;
    note(document_->apply(name, std::move(edited)));
    selection_->select(QString::fromStdString(path));
}

void Tool::add(const Entity& entity) {
    note(document_->apply(tr("Add %1").arg(QString::fromStdString(entity.label())),
                          withEntity(document_->scene(), entity)));
    selection_->set({entity.id()});
}

void Tool::concludeByAdding(const Entity& entity) {
    conclude();
    add(entity);
}

}  // namespace covey
