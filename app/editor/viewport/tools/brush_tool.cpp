#include "app/editor/viewport/tools/brush_tool.h"

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/handles/guides.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"

namespace covey {
namespace {

bool isErasing(const Pointer& pointer) { return pointer.options.erases != pointer.shift; }

/// Level, unless it is seen from the side.
AffineTransform discAt(const Pointer& pointer) {
    const bool isFromSide = std::abs(pointer.view.eye.z.y) < 0.1F;
    const float radius = pointer.options.brushRadius;
    return {(isFromSide ? pointer.view.eye.x : Vec3(1, 0, 0)) * radius,
            (isFromSide ? pointer.view.eye.y : modelFront) * radius,
            {},
            pointer.workPoint()};
}

}  // namespace

bool BrushTool::press(const Pointer& pointer) {
    lastPixel_ = pointer.pixel;
    drag(pointer);
    return true;
}

void BrushTool::drag(const Pointer& pointer) {
    const QString name = isErasing(pointer) ? tr("Erase Agents") : tr("Paint Agents");
    const Result<Value> shape = fieldValue(document().scene(), selection().get().entity + ".spawner.shape");
    if (!shape || shape->text() != "points" || !document().resolved()->find(selection().get().entity)) {
        if (isErasing(pointer)) {
            note(Problem{"", tr("Only painted agents can be erased. Select a flock of them first.").toStdString()});
            return;
        }
        const std::optional<WalkerScale> walkers = pointer.walkers();
        const Entity flock = walkers ? newPaintedCrowd(document().scene(), pointer.workPoint(), *walkers)
                                     : newPaintedFlock(document().scene(), pointer.workPoint());
        note(document().preview(name, withEntity(document().scene(), flock)));
        selection().set({flock.id()});
    }
    const std::string path = selection().get().entity + ".spawner.points";
    const std::optional<EntityIndex> index = document().resolved()->find(selection().get().entity);
    if (!index) return;
    const AffineTransform space = document().resolved()->entities[*index].start;
    Value points = *fieldValue(document().scene(), path);
    // A quick stroke leaves no gaps.
    const float radiusPixels =
        std::max(pointer.options.brushRadius / std::abs(pointer.view.metersPerPixel(pointer.workPoint())), 4.F);
    const int dabs = 1 + int(glm::distance(lastPixel_, pointer.pixel) / radiusPixels);
    for (int dab = 1; dab <= dabs; ++dab) {
        Pointer between = pointer;
        between.pixel = glm::mix(lastPixel_, pointer.pixel, float(dab) / float(dabs));
        if (!isErasing(pointer)) paint(between, space, points.editItems());
        std::erase_if(points.editItems(), [&](const Value& point) {
            const std::optional<Vec2> at =
                isErasing(pointer) ? pointer.view.project(space.point(decoded<Vec3>(point))) : std::nullopt;
            return at && glm::distance(*at, between.pixel) < radiusPixels;
        });
    }
    lastPixel_ = pointer.pixel;
    note(document().preview(name, withField(document().scene(), path, points)));
}

void BrushTool::paint(const Pointer& pointer, const AffineTransform& space, Value::Array& points) {
    const AffineTransform toLocal = space.inverse();
    const AffineTransform disc = discAt(pointer);
    const float spacing = pointer.options.brushRadius / 3;
    for (int tries = 0; tries < 6 && std::isfinite(toLocal.meanScale()); ++tries) {
        const Vec3 place = disc.point(random_.inBall({1, 1, 0}));
        const auto isNear = [&](const Value& point) {
            return glm::distance(space.point(decoded<Vec3>(point)), place) < spacing;
        };
        if (std::ranges::none_of(points, isNear)) points.push_back(rounded(toLocal.point(place)));
    }
}

void BrushTool::release() { document().finishGesture(); }

void BrushTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (!pointer) return;
    const AffineTransform disc = discAt(*pointer);
    const float radius = pointer->options.brushRadius;
    if (isErasing(*pointer))
        debugLines.pen(LineStyle::AxisX, 2)
            .ellipse(disc.origin, pointer->view.eye.x * radius, pointer->view.eye.y * radius);
    else
        debugLines.pen(LineStyle::Selected, 2).ellipse(disc.origin, disc.x, disc.y);
    drawPlumbLine(disc.origin, debugLines);
}

}  // namespace covey
