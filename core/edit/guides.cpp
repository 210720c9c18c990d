#include "core/edit/guides.h"

#include <array>

#include "core/assets/figure.h"
#include "core/present/looks.h"
#include "core/present/picking.h"
#include "core/schema/codec.h"
#include "core/sim/drape.h"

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
    if (const std::optional<Obstacle>& obstacle = entity->obstacle) sketch.solid(*obstacle, placement);
    if (const std::optional<Volume>& volume = entity->volume) sketch.solid(*volume, placement);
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

/// Pins, the box round a model, how far a sound carries, and how far a slingshot stretches.
void drawEffects(const DrawList& list, const View& view, EntityIndex index, Sketch& sketch) {
    const ResolvedEntity& entity = list.entity(index);
    const Components& has = *entity.components;
    if (const ClothSurface* cloth = list.clothOf(index); cloth && has.cloth)
        for (const std::size_t pin : has.cloth->pinnedVertices())
            sketch.pen(Ink::Selected, 6).dot(cloth->positions[pin]);
    for (const InstanceSet& set : std::ranges::equal_range(list.sets, index, {}, &InstanceSet::entity))
        if (set.model && !has.hasMembers())
            sketch.pen(Ink::Selected, 1.5F)
                .box(filling(list.poses[index].place * set.fit * Placement{.origin = set.model->bounds.center()},
                             set.model->bounds.high - set.model->bounds.low));
    if (has.sound)
        for (const float radius : {has.sound->distance.least, has.sound->distance.most})
            sketch.pen(Ink::Faint).ellipse(list.poses[index].eye.origin, {radius, 0, 0}, {0, 0, radius});
    if (has.controller && has.controller->mode == ControlMode::Slingshot)
        drawRing(view, entity.start.origin, has.controller->reach / view.metersPerPixel(entity.start.origin),
                 sketch.pen(Ink::Trigger));
}

void drawSelected(const DrawList& list, const View& view, EntityIndex index, std::optional<std::uint32_t> member,
                  Sketch& sketch) {
    const ResolvedEntity& entity = list.entity(index);
    Placement placement = list.poses[index].eye;
    drawSolids(entity, list.poses[index].place, sketch.pen(Ink::Selected, 2));
    drawEffects(list, view, index, sketch);

    bool isAlive = true;
    if (const InstanceSet* members = list.membersOf(index)) {
        if (const std::optional<Spawner>& spawner = entity->spawner)
            drawSpawner(*spawner, entity->agent.value_or(Agent{}).plane, entity.start, sketch);
        if (const std::optional<Bounds>& bounds = entity->bounds)
            sketch.pen(Ink::Faint).box(filling({.origin = list.centerOfBounds(index)}, bounds->size));
        drawPlumbLine(entity.start.origin, sketch);
        isAlive = std::ranges::any_of(members->instances,
                                      [&](const Instance& one) { return one.index == member.value_or(one.index); });
        placement = list.placeOfMember(index, member);
    } else if (!entity->path) {
        drawPlumbLine(placement.origin, sketch);
    }
    if (isAlive && (entity->hasMembers() ? member || !entity.isMany() : isDrawn(entity))) {
        const float radius = shapeRadius(entity) * entity.mount.local.meanScale();
        drawRing(view, placement.origin, 5 + 1.8F * radius / view.metersPerPixel(placement.origin),
                 sketch.pen(Ink::Selected, 2));
    }

    if (const std::optional<Path>& path = entity->path) drawEditedPath(*path, list.geometrySpace(index), sketch);
}

/// One of several that are selected.
void drawOutlined(const DrawList& list, const View& view, EntityIndex index, Sketch& sketch) {
    const ResolvedEntity& entity = list.entity(index);
    sketch.pen(Ink::Selected, 1.5F);
    if (const std::optional<Path>& path = entity->path) sketch.polyline(path->polyline(list.geometrySpace(index)));
    drawSolids(entity, list.poses[index].place, sketch);
    if (const std::optional<Spawner>& spawner = entity->spawner)
        drawSpawner(*spawner, entity->agent.value_or(Agent{}).plane, entity.start, sketch);
    const Vec3 at = list.poses[index].eye.origin;
    if (!entity->path && !entity->obstacle)
        drawRing(view, at, 5 + 1.8F * shapeRadius(entity) / view.metersPerPixel(at), sketch.pen(Ink::Selected, 1.5F));
}

/// The way that its position's keys take it.
void drawKeyedWay(const DrawList& list, const ResolvedEntity& entity, Sketch& sketch) {
    const std::optional<Animation>& animation = entity->animation;
    const Track* track = animation ? animation->find("transform.position") : nullptr;
    if (!animation || !track) return;
    const Placement space = entity.parent ? list.poses[*entity.parent].place : Placement{};
    const KeyCurve curve = animation->curveOf(*track);
    std::vector<Vec3> way;
    for (int step = 0; step <= 200; ++step)
        way.push_back(space.point(decoded<Vec3>(curve.valueAt(track->keys.back().time * step / 200))));
    sketch.pen(Ink::Trigger, 1.5F).polyline(way);
    for (const Keyframe& key : track->keys) sketch.pen(Ink::Trigger, 7).dot(space.point(decoded<Vec3>(key.value)));
}

}  // namespace

void drawRing(const View& view, Vec3 at, float pixels, Sketch& sketch) {
    const float radius = pixels * view.metersPerPixel(at);
    if (view.depthOf(at) > 0) sketch.arc(at, view.eye.x * radius, view.eye.y * radius, 360, pixels < 8 ? 36 : 10);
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

void drawGuides(const DrawList& list, const std::vector<bool>& hidden, const View& view, const Selection& selection,
                Sketch& sketch) {
    const EntityIndex none = list.scene().entities.size();
    const EntityIndex selected = selection.others.empty() ? list.scene().find(selection.entity).value_or(none) : none;
    for (EntityIndex index = 0; index < list.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = list.entity(index);
        if (hidden[index]) continue;
        sketch.pen(index == selected ? Ink::Selected : Ink::Quiet, 1.5F);
        if (needsMarker(entity)) drawMarker(entity, list.poses[index].eye, view, sketch);
        const InstanceSet* obstacle = list.setOf(index, InstanceSet::Source::Obstacle);
        if (index != selected && !(obstacle && obstacle->instances.front().isVisible))
            drawSolids(entity, list.poses[index].place, sketch.pen(Ink::Faint));
        sketch.pen(Ink::Quiet, 1.5F);
        if (const std::optional<Path>& path = entity->path; path && index != selected)
            sketch.polyline(path->polyline(list.geometrySpace(index)));
    }
    if (selected != none && !hidden[selected]) {
        drawKeyedWay(list, list.entity(selected), sketch);
        drawSelected(list, view, selected, selection.member, sketch);
    }
    if (selection.others.empty()) return;
    for (const std::string& id : selection.ids()) {
        const std::optional<EntityIndex> index = list.scene().find(id);
        if (index && selection.others.size() < mostOutlines) drawOutlined(list, view, *index, sketch);
        if (index && selection.others.size() >= mostOutlines)
            sketch.pen(Ink::Selected, 5).dot(list.poses[*index].eye.origin);
    }
}

}  // namespace covey
