#include "core/edit/guides.h"

#include <array>
#include <glm/trigonometric.hpp>

#include "core/playback/picking.h"

namespace covey {
namespace {

Placement filling(const Placement& space, Vec3 size) { return space * Placement::from({}, {}, size / 2.F); }

void drawCorridor(const std::vector<Vec3>& line, float radius, Sketch& sketch) {
    const bool isLoop = line.front() == line.back();
    std::vector<Vec3> left;
    std::vector<Vec3> right;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec3 last = i > 0 ? line[i - 1] : line[isLoop ? line.size() - 2 : 0];
        const Vec3 next = i + 1 < line.size() ? line[i + 1] : line[isLoop ? 1 : i];
        const Vec3 along = unitOr(unitOr(line[i] - last, {}) + unitOr(next - line[i], {}), modelFront);
        const Vec3 side = unitOr(glm::cross(worldUp, along), {1, 0, 0}) * radius;
        left.push_back(line[i] + side);
        right.push_back(line[i] - side);
        if (i % 16 == 0 && (!isLoop || i > 0)) sketch.pen(Ink::Faint).ellipse(line[i], side, glm::cross(along, side));
        if (i % 16 != 8) continue;
        // An arrowhead shows which way is forward.
        sketch.pen(Ink::Selected, 2)
            .polyline(
                std::array{line[i] + (side - along * radius) / 5.F, line[i], line[i] - (side + along * radius) / 5.F});
    }
    sketch.pen(Ink::Volume).polyline(left);
    sketch.polyline(right);
}

void drawSpawner(const Spawner& spawner, Plane plane, const Placement& start, Sketch& sketch) {
    const Placement volume = filling(start, spawner.size);
    sketch.pen(Ink::Volume);
    if (spawner.shape == SpawnShape::Box) sketch.box(volume);
    if (spawner.shape == SpawnShape::Sphere) sketch.ball(volume);
    if (spawner.shape == SpawnShape::Ring)
        sketch.ellipse(volume.origin, volume.x, plane == Plane::Xy ? volume.y : volume.z);
    if (spawner.shape != SpawnShape::Points) return;
    for (const Vec3 point : spawner.points) sketch.pen(Ink::Volume, 5).dot(start.point(point));
}

void drawPerception(const FlockPlan& plan, const Placement& member, const View& view, Sketch& sketch) {
    sketch.pen(Ink::Volume);
    for (const Reach& reach : plan.reaches) {
        const bool isBounded = std::isfinite(reach.radius);
        if (isBounded) sketch.ellipse(member.origin, view.eye.x * reach.radius, view.eye.y * reach.radius);
        if (reach.cosHalfView)
            sketch.cone(member.origin, member.z, 2 * glm::degrees(std::acos(*reach.cosHalfView)),
                        isBounded ? reach.radius : 8 * plan.agent.radius);
    }
}

void drawLens(const Camera& camera, const Placement& placement, const View& view, Sketch& sketch) {
    const View lens = View::through(placement, camera, {16, 9});
    const float depth = 40 * view.metersPerPixel(placement.origin);
    if (depth <= 0) return;
    const std::array corners{Vec2(0, 0), Vec2(16, 0), Vec2(16, 9), Vec2(0, 9), Vec2(0, 0)};
    std::vector<Vec3> rim;
    for (const Vec2 corner : corners) {
        const Ray ray = lens.rayAt(corner);
        rim.push_back(ray.origin + ray.direction * depth);
        sketch.line(ray.origin, rim.back());
    }
    sketch.polyline(rim);
}

void drawMarker(const ResolvedEntity& entity, const Placement& placement, const View& view, Sketch& sketch) {
    drawRing(view, placement.origin, 6, sketch);
    if (const std::optional<Camera>& camera = entity->camera) drawLens(*camera, placement, view, sketch);
    const std::optional<Light>& light = entity->light;
    if (!light || light->type == LightType::Point) return;
    sketch.cone(placement.origin, unitOr(-placement.z, worldUp), light->type == LightType::Spot ? light->coneAngle : 0,
                50 * view.metersPerPixel(placement.origin));
}

void drawSelected(const Frame& frame, const View& view, EntityIndex index, std::optional<std::uint32_t> member,
                  Sketch& sketch) {
    const ResolvedEntity& entity = frame.scene().entities[index];
    Placement placement = frame.place(entity.mount);
    if (const std::optional<std::size_t> flockIndex = frame.plan().flockOf[index]) {
        const FlockPlan& plan = frame.plan().flocks[*flockIndex];
        const Flock& flock = frame.world().flocks[*flockIndex];
        if (const std::optional<Spawner>& spawner = entity->spawner)
            drawSpawner(*spawner, plan.agent.plane, entity.start, sketch);
        if (plan.bounds)
            sketch.pen(Ink::Faint)
                .box(filling({.origin = frame.place(plan.bounds->space).point(plan.bounds->box.center)},
                             plan.bounds->box.size));
        if (const std::optional<std::size_t> slot = slotOf(flock, member.value_or(0))) {
            placement = frame.member(flock, *slot);
            drawPerception(plan, placement, view, sketch);
            placement = placement * entity.mount.local;
        }
        drawPlumbLine(entity.start.origin, sketch);
    } else if (!entity->path) {
        drawPlumbLine(placement.origin, sketch);
    }
    if (entity->hasMembers() ? member || entity->members() == 1 : appearanceOf(entity).has_value()) {
        const float radius = shapeRadius(entity) * entity.mount.local.meanScale();
        drawRing(view, placement.origin, 5 + 1.8F * radius / view.metersPerPixel(placement.origin),
                 sketch.pen(Ink::Selected, 2));
    }
    if (const std::optional<Emitter>& emitter = entity->emitter)
        sketch.pen(Ink::Volume)
            .cone(placement.origin, unitOr(placement.vector(emitter->direction), worldUp), emitter->spread,
                  emitter->speed.most * emitter->lifetime.most);
    if (const std::optional<Path>& path = entity->path)
        drawEditedPath(*path, frame.place(entity.geometryMount()), sketch);
}

}  // namespace

void drawRing(const View& view, Vec3 at, float pixels, Sketch& sketch) {
    const float radius = pixels * view.metersPerPixel(at);
    if (view.depthOf(at) > 0) sketch.ellipse(at, view.eye.x * radius, view.eye.y * radius);
}

void drawPlumbLine(Vec3 point, Sketch& sketch) {
    const Vec3 foot{point.x, 0, point.z};
    sketch.pen(Ink::Faint, 1).line(point, foot);
    sketch.pen(Ink::Faint, 4).dot(foot);
}

void drawEditedPath(const Path& path, const Placement& placement, Sketch& sketch) {
    const std::vector<Vec3> line = path.polyline(placement);
    if (line.size() > 1) drawCorridor(line, path.radius * placement.meanScale(), sketch);
    sketch.pen(Ink::Selected, 2).polyline(line);
    for (const Vec3 point : path.points) {
        drawPlumbLine(placement.point(point), sketch);
        sketch.pen(Ink::Selected, 12).dot(placement.point(point));
        sketch.pen(Ink::Handle, 7).dot(placement.point(point));
    }
}

void drawGuides(const Frame& frame, const View& view, const Selection& selection, Sketch& sketch) {
    const std::optional<EntityIndex> selected = frame.scene().find(selection.entity);
    for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = frame.scene().entities[index];
        sketch.pen(index == selected ? Ink::Selected : Ink::Quiet, 1.5F);
        if (needsMarker(entity)) drawMarker(entity, frame.place(entity.mount), view, sketch);
        if (const std::optional<Path>& path = entity->path; path && index != selected)
            sketch.polyline(path->polyline(frame.place(entity.geometryMount())));
    }
    if (selected) drawSelected(frame, view, *selected, selection.member, sketch);
}

}  // namespace covey
