#include "app/editor/tools/tool.h"

#include "app/editor/document.h"
#include "app/editor/selection_model.h"
#include "core/edit/scene_edits.h"

namespace covey {

Vec3 Pointer::workPoint() const {
    const Ray ray = view.rayAt(pixel);
    const std::optional<Vec3> onPlane = ray.meet({0, workHeight, 0}, worldUp);
    if (onPlane && glm::distance(*onPlane, ray.origin) < 4 * focusDistance) return *onPlane;
    return ray.origin + ray.direction * (focusDistance / glm::dot(ray.direction, -view.eye.z));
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

void Tool::concludeByAdding(const Entity& entity) {
    conclude(tr("Add %1").arg(QString::fromStdString(entity.label())), withEntity(document_->scene(), entity),
             entity.id());
}

}  // namespace covey
