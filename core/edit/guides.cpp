#include "core/edit/guides.h"

#include <array>

#include "core/edit/behavior_guides.h"
#include "core/playback/looks.h"
#include "core/playback/model_look.h"
#include "core/playback/picking.h"
#include "core/schema/codec.h"
#include "core/sim/air.h"

namespace covey {
namespace {

/// A larger selection is shown as dots.
constexpr std::size_t mostOutlines = 200;

Placement filling(const Placement& space, Vec3 size) { return space * Placement::from({}, {}, size / 2.F); }

void drawCorridor(const Corridor& corridor, Sketch& sketch) {
    const std::vector<Vec3>& line = corridor.line;
    const bool isLoop = line.front() == line.back();
    std::vector<Vec3> left;
    std::vector<Vec3> right;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const float radius = corridor.radii[i];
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

void drawSolids(const ResolvedEntity& entity, const Placement& placement, Sketch& sketch) {
    if (const std::optional<Obstacle>& obstacle = entity->obstacle) drawSolid(*obstacle, placement, sketch);
    if (const std::optional<Volume>& volume = entity->volume) drawSolid(*volume, placement, sketch);
}

void drawCameraTargets(const Frame& frame, EntityIndex index, Sketch& sketch) {
    for (std::size_t at = 0; at < frame.plan().cameras.size(); ++at) {
        const CameraPlan& camera = frame.plan().cameras[at];
        if (camera.entity != index) continue;
        const CameraRig::Focus& focus = frame.world().cameras[at].now;
        if (!camera.followed.empty()) sketch.pen(Ink::Faint).line(frame.placeOf(index).origin, focus.followed);
        if (!camera.watched.empty()) sketch.pen(Ink::Volume).line(frame.placeOf(index).origin, focus.watched);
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
    if (const std::optional<Wind>& wind = entity->wind)
        sketch.arrow(placement.origin,
                     placement.origin + unitOr(placement.vector(wind->direction), worldUp) *
                                            (45 * view.metersPerPixel(placement.origin)),
                     view);
    const std::optional<Light>& light = entity->light;
    if (!light || light->type == LightType::Point) return;
    sketch.cone(placement.origin, unitOr(-placement.z, worldUp), light->type == LightType::Spot ? light->coneAngle : 0,
                50 * view.metersPerPixel(placement.origin));
}

/// Arrows of the air as it is now, round the wind or through its volume.
void drawWind(const Frame& frame, const View& view, const ResolvedEntity& entity, const Wind& wind, Sketch& sketch) {
    const Vec3 origin = frame.place(entity.mount).origin;
    Placement space = Placement::from(origin, {}, Vec3(140 * view.metersPerPixel(origin)));
    if (const std::optional<EntityIndex> zone = frame.scene().lookUp(entity, wind.volume))
        space = filling(frame.placeOf(*zone), frame.scene().entities[*zone]->volume.value_or(Volume{}).size * 0.55F);
    Air air;
    air.survey(frame.world());
    sketch.pen(Ink::Trigger);
    for (int at = 0; at < 27; ++at) {
        const Vec3 point = space.point(Vec3(glm::ivec3(at % 3, at / 3 % 3, at / 9) - 1));
        const Vec3 half = air.velocityAt(point) * (0.15F * space.meanScale() / std::max(wind.speed, 0.1F));
        if (half != Vec3(0)) sketch.arrow(point - half, point + half, view);
    }
}

/// Pins, wind, the box round a model, how far a sound carries, and how far a slingshot stretches.
void drawEffects(const Frame& frame, const View& view, EntityIndex index, Sketch& sketch) {
    const ResolvedEntity& entity = frame.scene().entities[index];
    const Components& has = *entity.components;
    if (const Drape* drape = frame.drapeOf(index); drape && has.cloth)
        for (const std::size_t pin : has.cloth->pinnedVertices())
            sketch.pen(Ink::Selected, 6).dot(frame.vertex(*drape, pin));
    if (has.wind) drawWind(frame, view, entity, *has.wind, sketch);
    for (const std::optional<ModelLook>& look :
         {ModelLook::ofAppearance(entity), ModelLook::ofObstacle(frame.plan(), index)})
        if (look && !has.hasMembers())
            sketch.pen(Ink::Selected, 1.5F)
                .box(filling(frame.place(entity.mount) * look->fix * Placement{.origin = look->figure->bounds.center()},
                             look->figure->bounds.high - look->figure->bounds.low));
    if (has.sound)
        for (const float radius : {has.sound->distance.least, has.sound->distance.most})
            sketch.pen(Ink::Faint).ellipse(frame.placeOf(index).origin, {radius, 0, 0}, {0, 0, radius});
    if (has.controller && has.controller->mode == ControlMode::Slingshot)
        drawRing(view, entity.start.origin, has.controller->reach / view.metersPerPixel(entity.start.origin),
                 sketch.pen(Ink::Trigger));
}

void drawSelected(const Frame& frame, const View& view, EntityIndex index, std::optional<std::uint32_t> member,
                  Sketch& sketch) {
    const ResolvedEntity& entity = frame.scene().entities[index];
    Placement placement = frame.placeOf(index);
    drawSolids(entity, frame.place(entity.mount), sketch.pen(Ink::Selected, 2));
    drawCameraTargets(frame, index, sketch);
    drawEffects(frame, view, index, sketch);
    bool isAlive = true;
    if (const std::optional<std::size_t> flockIndex = frame.plan().flockOf[index]) {
        const FlockPlan& plan = frame.plan().flocks[*flockIndex];
        const Flock& flock = frame.world().flocks[*flockIndex];
        if (const std::optional<Spawner>& spawner = entity->spawner)
            drawSpawner(*spawner, plan.agent.plane, entity.start, sketch);
        if (plan.bounds)
            sketch.pen(Ink::Faint)
                .box(filling({.origin = frame.place(plan.bounds->space).point(plan.bounds->box.center)},
                             plan.bounds->box.size));
        drawPlumbLine(entity.start.origin, sketch);
        const std::optional<std::size_t> slot = member ? slotOf(flock, *member) : flock.leaderSlot;
        isAlive = slot && *slot < flock.count();
        if (slot && isAlive) {
            placement = frame.member(flock, *slot) * entity.mount.local;
            drawBehavior(frame, view, *flockIndex, *slot, sketch);
        }
    } else if (!entity->path) {
        drawPlumbLine(placement.origin, sketch);
    }
    if (isAlive && (entity->hasMembers() ? member || !entity.isMany() : appearanceOf(entity).has_value())) {
        const float radius = shapeRadius(entity) * entity.mount.local.meanScale();
        drawRing(view, placement.origin, 5 + 1.8F * radius / view.metersPerPixel(placement.origin),
                 sketch.pen(Ink::Selected, 2));
    }

    if (const std::optional<Path>& path = entity->path)
        drawEditedPath(*path, frame.place(entity.geometryMount()), sketch);
}

/// One of several that are selected.
void drawOutlined(const Frame& frame, const View& view, EntityIndex index, Sketch& sketch) {
    const ResolvedEntity& entity = frame.scene().entities[index];
    sketch.pen(Ink::Selected, 1.5F);
    if (const std::optional<Path>& path = entity->path)
        sketch.polyline(path->polyline(frame.place(entity.geometryMount())));
    drawSolids(entity, frame.place(entity.mount), sketch);
    if (const std::optional<Spawner>& spawner = entity->spawner)
        drawSpawner(*spawner, entity->agent.value_or(Agent{}).plane, entity.start, sketch);
    const Vec3 at = frame.placeOf(index).origin;
    if (!entity->path && !entity->obstacle)
        drawRing(view, at, 5 + 1.8F * shapeRadius(entity) / view.metersPerPixel(at), sketch.pen(Ink::Selected, 1.5F));
}

/// The way that its position's keys take it.
void drawKeyedWay(const Frame& frame, const ResolvedEntity& entity, Sketch& sketch) {
    const std::optional<Animation>& animation = entity->animation;
    const Track* track = animation ? animation->find("transform.position") : nullptr;
    if (!track) return;
    const Placement space = entity.parent ? frame.place(frame.scene().entities[*entity.parent].mount) : Placement{};
    std::vector<Vec3> way;
    for (int step = 0; step <= 200; ++step)
        way.push_back(space.point(decoded<Vec3>(interpolated(track->keys, track->keys.back().time * step / 200))));
    sketch.pen(Ink::Trigger, 1.5F).polyline(way);
    for (const Keyframe& key : track->keys) sketch.pen(Ink::Trigger, 7).dot(space.point(decoded<Vec3>(key.value)));
}

}  // namespace

void drawRing(const View& view, Vec3 at, float pixels, Sketch& sketch) {
    const float radius = pixels * view.metersPerPixel(at);
    if (view.depthOf(at) > 0) sketch.arc(at, view.eye.x * radius, view.eye.y * radius, 360, pixels < 8 ? 36 : 10);
}

void drawSolid(const Volume& volume, const Placement& placement, Sketch& sketch) {
    const Placement space = filling(placement, volume.size);
    if (volume.shape == SolidShape::Box) sketch.box(space);
    if (volume.shape == SolidShape::Sphere) sketch.ball(space);
    if (volume.shape == SolidShape::Cylinder) sketch.cylinder(space);
}

void drawPlumbLine(Vec3 point, Sketch& sketch) {
    const Vec3 foot{point.x, 0, point.z};
    sketch.pen(Ink::Faint, 1).line(point, foot);
    sketch.pen(Ink::Faint, 4).dot(foot);
}

void drawLanding(Vec3 point, Sketch& sketch) {
    drawPlumbLine(point, sketch);
    sketch.pen(Ink::Selected, 8).dot(point);
}

void drawEditedPath(const Path& path, const Placement& placement, Sketch& sketch) {
    const Corridor corridor = path.corridor(placement);
    if (corridor.line.size() > 1) drawCorridor(corridor, sketch);
    sketch.pen(Ink::Selected, 2).polyline(corridor.line);
    for (const auto& [point, radius] : path.points) {
        drawPlumbLine(placement.point(point), sketch);
        sketch.handle(placement.point(point));
    }
}

void drawGuides(const Frame& frame, const View& view, const Selection& selection, Sketch& sketch) {
    const EntityIndex none = frame.scene().entities.size();
    const EntityIndex selected = selection.others.empty() ? frame.scene().find(selection.entity).value_or(none) : none;
    for (EntityIndex index = 0; index < frame.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = frame.scene().entities[index];
        if (frame.hides(index)) continue;
        sketch.pen(index == selected ? Ink::Selected : Ink::Quiet, 1.5F);
        if (needsMarker(entity)) drawMarker(entity, frame.placeOf(index), view, sketch);
        if (index != selected && (entity->volume || entity->obstacle) && !visibleObstacle(frame, index))
            drawSolids(entity, frame.place(entity.mount), sketch.pen(Ink::Faint));
        sketch.pen(Ink::Quiet, 1.5F);
        if (const std::optional<Path>& path = entity->path; path && index != selected)
            sketch.polyline(path->polyline(frame.place(entity.geometryMount())));
    }
    if (selected != none && !frame.hides(selected)) {
        drawKeyedWay(frame, frame.scene().entities[selected], sketch);
        drawSelected(frame, view, selected, selection.member, sketch);
    }
    if (selection.others.empty()) return;
    for (const std::string& id : selection.ids()) {
        const std::optional<EntityIndex> index = frame.scene().find(id);
        if (index && selection.others.size() < mostOutlines) drawOutlined(frame, view, *index, sketch);
        if (index && selection.others.size() >= mostOutlines)
            sketch.pen(Ink::Selected, 5).dot(frame.placeOf(*index).origin);
    }
}

}  // namespace covey
