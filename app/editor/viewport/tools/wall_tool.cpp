#include "app/editor/viewport/tools/wall_tool.h"

#include <QLocale>
#include <utility>

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "core/edit/handles/gizmo.h"
#include "core/edit/handles/guides.h"

namespace covey {
namespace {

/// A drag that strays further than this from the wall that it began on builds a new one.
constexpr float strayPixels = 14;

float snapStepOf(const Pointer& pointer) { return pointer.snaps() ? Gizmo::meterStep : 0; }

Vec3 onGrid(const Pointer& pointer, Vec3 point) {
    const Vec3 snapped = glm::round(point / Gizmo::meterStep) * Gizmo::meterStep;
    return pointer.snaps() ? Vec3(snapped.x, point.y, snapped.z) : point;
}

/// From above a wall is only a few pixels thick, so a near miss counts.
std::optional<WallSpot> wallSpotNear(const Pointer& pointer) {
    const auto spotAt = [&](Vec2 offset) {
        return WallSpot::under(*pointer.list, *pointer.ignored, pointer.view, pointer.pixel + offset);
    };
    if (std::optional<WallSpot> spot = spotAt(Vec2(0))) return spot;
    for (const float pixels : {2.F, -2.F, 4.F, -4.F})
        for (const Vec2 offset : {Vec2(pixels, 0), Vec2(0, pixels)})
            if (std::optional<WallSpot> spot = spotAt(offset); spot && spot->box.isWall(spot->scale)) return spot;
    return std::nullopt;
}

QString metersText(float meters) { return QLocale().toString(meters, 'f', meters < 0.995F ? 2 : 1); }

}  // namespace

QString WallTool::hint() const {
    if (!gesture_)
        return tr(
            "Drag out a room, or with Shift one wall. Click a wall, or drag along it, to cut a doorway. Esc ends.");
    if (gesture_->doorway)
        return tr("Drag along the wall for the doorway's width, or away from it to build. Esc cancels.");
    return tr("Hold Shift for one wall at any angle, and Ctrl to turn snapping on or off. Esc cancels.");
}

WallTool::Gesture WallTool::gestureAt(const Pointer& pointer) {
    const std::optional<WallSpot> spot = wallSpotNear(pointer);
    if (!spot) return {onGrid(pointer, pointer.groundPoint())};
    const Doorway doorway = spot->doorwayTo(spot->point, snapStepOf(pointer));
    return {onGrid(pointer, spot->foot()), spot, doorway, wallsAcross(*pointer.list, *pointer.ignored, *spot, doorway)};
}

bool WallTool::press(const Pointer& pointer) {
    gesture_ = gestureAt(pointer);
    return true;
}

void WallTool::drag(const Pointer& pointer) {
    if (!gesture_) return;
    Gesture& gesture = *gesture_;
    const Ray ray = pointer.view.rayAt(pointer.pixel);
    if (const std::optional<WallSpot>& spot = gesture.spot) {
        if (const auto end = spot->metBy(ray, strayPixels * pointer.view.metersPerPixel(spot->point))) {
            const Doorway doorway = spot->doorwayTo(*end, snapStepOf(pointer));
            gesture.doorway = doorway;
            gesture.cutWalls = wallsAcross(*pointer.list, *pointer.ignored, *spot, doorway);
            return;
        }
    }
    gesture.doorway.reset();
    // Near the horizon the point runs away, so the layout stays as it was.
    const std::optional<Vec3> end = ray.meet(gesture.start, worldUp);
    if (end && glm::distance(*end, gesture.start) < 20 * pointer.focusDistance)
        gesture.layout = WallLayout::between(onGrid(pointer, gesture.start), onGrid(pointer, *end), pointer.shift,
                                             WalkerScale::of(*pointer.list).value_or(WalkerScale{}));
}

void WallTool::release() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (!gesture) return;
    const Scene& scene = document().scene();
    if (const std::optional<Doorway>& doorway = gesture->doorway) {
        note(document().apply(tr("Cut Doorway"),
                              withDoorway(scene, *document().resolved(), gesture->cutWalls, *doorway)));
    } else if (!gesture->layout.walls.empty()) {
        const Scene built = withWalls(scene, gesture->layout);
        const std::string id = built.entities[scene.entities.size()].id();
        note(document().apply(gesture->layout.isRoom() ? tr("Add Room") : tr("Add Wall"), built));
        selection().set({id});
    }
}

bool WallTool::takeBack() { return std::exchange(gesture_, std::nullopt).has_value(); }

QString WallTool::measure(const Pointer& pointer) const {
    const Gesture gesture = gesture_ ? *gesture_ : gestureAt(pointer);
    if (gesture.doorway) return tr("Doorway, %1 m").arg(metersText(gesture.doorway->width()));
    const Vec2 meters = gesture.layout.meters;
    if (gesture.layout.isRoom()) return tr("Room, %1 × %2 m").arg(metersText(meters.x), metersText(meters.y));
    return gesture.layout.walls.empty() ? QString() : tr("Wall, %1 m").arg(metersText(meters.x));
}

void WallTool::draw(const Pointer* pointer, DebugLines& debugLines) const {
    if (!gesture_ && !pointer) return;
    const Gesture gesture = gesture_ ? *gesture_ : gestureAt(*pointer);
    if (gesture.doorway) {
        debugLines.pen(LineStyle::Trigger, 2).box(gesture.doorway->space());
        return;
    }
    drawLanding(gesture.start, debugLines);
    for (const WallLayout::Wall& wall : gesture.layout.walls)
        debugLines.pen(LineStyle::Selected, 1.5F)
            .solid({SolidShape::Box, wall.size}, AffineTransform::from(wall.middle, {0, wall.yaw, 0}, Vec3(1)));
}

}  // namespace covey
