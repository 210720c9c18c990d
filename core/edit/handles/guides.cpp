#include "core/edit/handles/guides.h"

#include <array>

#include "core/assets/posed_mesh.h"
#include "core/edit/handles/link_guides.h"
#include "core/present/appearance.h"
#include "core/present/view/picking.h"
#include "core/schema/fields/codec.h"
#include "core/sim/cloth_state.h"

namespace covey {
namespace {

/// A larger selection is shown as dots.
constexpr std::size_t mostOutlines = 200;

AffineTransform filling(const AffineTransform& space, Vec3 size) {
    return space * AffineTransform::from({}, {}, size / 2.F);
}

void drawCorridor(const Corridor& corridor, DebugLines& debugLines) {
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
        if (i % 16 == 0 && (!isLoop || i > 0))
            debugLines.pen(LineStyle::Faint).ellipse(line[i], side, glm::cross(along, side));
        if (i % 16 != 8) continue;
        // An arrowhead shows which way is forward.
        debugLines.pen(LineStyle::Selected, 2)
            .polyline(
                std::array{line[i] + (side - along * radius) / 5.F, line[i], line[i] - (side + along * radius) / 5.F});
    }
    debugLines.pen(LineStyle::Volume).polyline(left);
    debugLines.polyline(right);
}

void drawSpawner(const Spawner& spawner, Plane plane, const AffineTransform& start, DebugLines& debugLines) {
    const AffineTransform volume = filling(start, spawner.size);
    debugLines.pen(LineStyle::Volume);
    if (spawner.shape == SpawnShape::Box) debugLines.box(volume);
    if (spawner.shape == SpawnShape::Sphere) debugLines.ball(volume);
    if (spawner.shape == SpawnShape::Ring)
        debugLines.ellipse(volume.origin, volume.x, plane == Plane::Xy ? volume.y : volume.z);
    if (spawner.shape != SpawnShape::Points) return;
    for (const Vec3 point : spawner.points) debugLines.pen(LineStyle::Volume, 5).dot(start.point(point));
}

void drawSolids(const ResolvedEntity& entity, const AffineTransform& placement, DebugLines& debugLines) {
    if (const std::optional<Obstacle>& obstacle = entity->obstacle) debugLines.solid(*obstacle, placement);
    if (const std::optional<Volume>& volume = entity->volume) debugLines.solid(*volume, placement);
}

/// A volume that routes keep out of has a color of its own, and a cross on its floor if it is barred.
void drawRouteCost(const Volume& volume, const AffineTransform& placement, bool isSelected, DebugLines& debugLines) {
    if (!volume.barred && volume.cost <= 1) return;
    debugLines.pen(volume.barred ? LineStyle::Barred : LineStyle::Costly, isSelected ? 2.5F : 1.5F)
        .solid(volume, placement);
    if (!volume.barred) return;
    const AffineTransform space = filling(placement, volume.size);
    const float reach = volume.shape == SolidShape::Box ? 1 : 0.707F;
    const float level = volume.shape == SolidShape::Sphere ? 0 : -1;
    for (const float side : {reach, -reach})
        debugLines.line(space.point({-reach, level, side}), space.point({reach, level, -side}));
}

/// Links, and volumes that change routes. They are drawn last, so that a selected volume keeps its color.
void drawRouteGuides(const DrawList& list, const std::vector<bool>& hidden, const View& view,
                     const Selection& selection, DebugLines& debugLines) {
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const ResolvedEntity& entity = list.entity(index);
        if (hidden[index] || (!entity->volume && !entity->link)) continue;
        const bool isSelected = selection.has(entity.id);
        if (const std::optional<Volume>& volume = entity->volume)
            drawRouteCost(*volume, list.poses[index].place, isSelected, debugLines);
        if (const std::optional<Link>& link = entity->link)
            drawLink(*link, list.poses[index].place, view,
                     debugLines.pen(isSelected ? LineStyle::Selected : LineStyle::Link, 2));
    }
}

void drawLens(const View& lens, const View& view, DebugLines& debugLines) {
    const float depth = 40 * view.metersPerPixel(lens.eye.origin);
    if (depth <= 0) return;
    const std::array corners{Vec2(0), Vec2(lens.size.x, 0), lens.size, Vec2(0, lens.size.y), Vec2(0)};
    std::vector<Vec3> rim;
    for (const Vec2 corner : corners) {
        const Ray ray = lens.rayAt(corner);
        rim.push_back(ray.origin + ray.direction * depth);
        debugLines.line(ray.origin, rim.back());
    }
    debugLines.polyline(rim);
}

void drawMarker(const DrawList& list, EntityIndex index, const View& view, DebugLines& debugLines) {
    const ResolvedEntity& entity = list.entity(index);
    const AffineTransform& placement = list.poses[index].eye;
    drawRing(view, placement.origin, 6, debugLines);
    if (entity->camera) drawLens(list.viewThrough(index, {list.scene().settings.aspect(), 1}), view, debugLines);
    if (const std::optional<Wind>& wind = entity->wind;
        wind && (wind->flow == WindFlow::Steady || wind->flow == WindFlow::Vortex))
        debugLines.arrow(placement.origin,
                         placement.origin + unitOr(placement.vector(wind->axis()), worldUp) *
                                                (45 * view.metersPerPixel(placement.origin)),
                         view);
    const std::optional<Light>& light = entity->light;
    if (!light || light->type == LightType::Point) return;
    debugLines.cone(placement.origin, unitOr(-placement.z, worldUp),
                    light->type == LightType::Spot ? light->coneAngle : 0, 50 * view.metersPerPixel(placement.origin));
}

/// Pins, the box round a model, how far a sound carries, and how far a slingshot stretches.
void drawEffects(const DrawList& list, const View& view, EntityIndex index, DebugLines& debugLines) {
    const ResolvedEntity& entity = list.entity(index);
    const Components& has = *entity.components;
    if (const ClothSurface* cloth = list.clothOf(index); cloth && has.cloth)
        for (const std::size_t pin : has.cloth->pinnedVertices())
            debugLines.pen(LineStyle::Selected, 6).dot(cloth->positions[pin]);
    for (const InstanceSet& set : std::ranges::equal_range(list.sets, index, {}, &InstanceSet::entity))
        if (set.model && !has.hasMembers())
            debugLines.pen(LineStyle::Selected, 1.5F)
                .box(filling(list.poses[index].place * set.fit * AffineTransform{.origin = set.model->bounds.center()},
                             set.model->bounds.high - set.model->bounds.low));
    if (has.sound)
        for (const float radius : {has.sound->distance.least, has.sound->distance.most})
            debugLines.pen(LineStyle::Faint).ellipse(list.poses[index].eye.origin, {radius, 0, 0}, {0, 0, radius});
    if (has.controller && has.controller->mode == ControlMode::Slingshot)
        drawRing(view, entity.start.origin, has.controller->reach / view.metersPerPixel(entity.start.origin),
                 debugLines.pen(LineStyle::Trigger));
}

void drawSelected(const DrawList& list, const View& view, EntityIndex index, std::optional<std::uint32_t> member,
                  DebugLines& debugLines) {
    const ResolvedEntity& entity = list.entity(index);
    AffineTransform placement = list.poses[index].eye;
    drawSolids(entity, list.poses[index].place, debugLines.pen(LineStyle::Selected, 2));
    drawEffects(list, view, index, debugLines);

    bool isAlive = true;
    if (const InstanceSet* members = list.membersOf(index)) {
        if (const std::optional<Spawner>& spawner = entity->spawner)
            drawSpawner(*spawner, entity->agent.value_or(Agent{}).plane, entity.start, debugLines);
        if (const std::optional<Bounds>& bounds = entity->bounds)
            debugLines.pen(LineStyle::Faint)
                .solid({bounds->shape, bounds->size}, {.origin = list.centerOfBounds(index)});
        drawPlumbLine(entity.start.origin, debugLines);
        isAlive = std::ranges::any_of(members->instances,
                                      [&](const Instance& one) { return one.index == member.value_or(one.index); });
        placement = list.placeOfMember(index, member);
    } else if (!entity->path) {
        drawPlumbLine(placement.origin, debugLines);
    }
    if (isAlive && (entity->hasMembers() ? member || !entity.isMany() : isDrawn(entity))) {
        const float radius = shapeRadius(entity) * entity.attachment.local.meanScale();
        drawRing(view, placement.origin, 5 + 1.8F * radius / view.metersPerPixel(placement.origin),
                 debugLines.pen(LineStyle::Selected, 2));
    }

    if (const std::optional<Path>& path = entity->path) drawEditedPath(*path, list.geometrySpace(index), debugLines);
}

void drawText(const ResolvedEntity& entity, const AffineTransform& placement, DebugLines& debugLines) {
    if (const std::optional<Text>& text = entity->text)
        for (const std::vector<Vec3>& line : text->polylines(placement))
            line.size() == 1 ? debugLines.dot(line.front()) : debugLines.polyline(line);
}

void drawMembers(const DrawList& list, EntityIndex index, std::span<const std::uint32_t> members,
                 DebugLines& debugLines) {
    constexpr std::size_t mostDots = 5000;
    const InstanceSet* set = members.empty() ? nullptr : list.membersOf(index);
    if (!set) return;
    std::size_t found = 0;
    for (const Instance& member : set->instances)
        if (std::ranges::binary_search(members, member.index) && found++ % (members.size() / mostDots + 1) == 0)
            debugLines.pen(member.isHidden ? LineStyle::Quiet : LineStyle::Selected, 5).dot(member.pose.origin);
}

/// One of several that are selected.
void drawOutlined(const DrawList& list, const View& view, EntityIndex index, DebugLines& debugLines) {
    const ResolvedEntity& entity = list.entity(index);
    debugLines.pen(LineStyle::Selected, 1.5F);
    if (const std::optional<Path>& path = entity->path) debugLines.polyline(path->polyline(list.geometrySpace(index)));
    drawSolids(entity, list.poses[index].place, debugLines);
    if (const std::optional<Spawner>& spawner = entity->spawner)
        drawSpawner(*spawner, entity->agent.value_or(Agent{}).plane, entity.start, debugLines);
    const Vec3 at = list.poses[index].eye.origin;
    if (!entity->path && !entity->obstacle)
        drawRing(view, at, 5 + 1.8F * shapeRadius(entity) / view.metersPerPixel(at),
                 debugLines.pen(LineStyle::Selected, 1.5F));
}

void drawSeveral(const DrawList& list, const View& view, const Selection& selection, DebugLines& debugLines) {
    for (const std::string& id : selection.ids()) {
        const std::optional<EntityIndex> index = list.scene().find(id);
        if (index && selection.others.size() < mostOutlines) drawOutlined(list, view, *index, debugLines);
        if (index && selection.others.size() >= mostOutlines)
            debugLines.pen(LineStyle::Selected, 5).dot(list.poses[*index].eye.origin);
    }
}

/// The way that its position's keys take it.
void drawKeyedWay(const DrawList& list, const ResolvedEntity& entity, DebugLines& debugLines) {
    const std::optional<Animation>& animation = entity->animation;
    const Track* track = animation ? animation->find("transform.position") : nullptr;
    if (!animation || !track) return;
    const AffineTransform space = entity.parent ? list.poses[*entity.parent].place : AffineTransform{};
    const KeyCurve curve = animation->curveOf(*track);
    std::vector<Vec3> way;
    for (int step = 0; step <= 200; ++step)
        way.push_back(space.point(decoded<Vec3>(curve.valueAt(track->keys.back().time * step / 200))));
    debugLines.pen(LineStyle::Trigger, 1.5F).polyline(way);
    for (const Keyframe& key : track->keys)
        debugLines.pen(LineStyle::Trigger, 7).dot(space.point(decoded<Vec3>(key.value)));
}

}  // namespace

void drawRing(const View& view, Vec3 at, float pixels, DebugLines& debugLines) {
    const float radius = pixels * view.metersPerPixel(at);
    if (view.depthOf(at) > 0) debugLines.arc(at, view.eye.x * radius, view.eye.y * radius, 360, pixels < 8 ? 36 : 10);
}

void drawPlumbLine(Vec3 point, DebugLines& debugLines) {
    const Vec3 foot{point.x, 0, point.z};
    debugLines.pen(LineStyle::Faint, 1).line(point, foot);
    debugLines.pen(LineStyle::Faint, 4).dot(foot);
}

void drawLanding(Vec3 point, DebugLines& debugLines) {
    drawPlumbLine(point, debugLines);
    debugLines.pen(LineStyle::Selected, 8).dot(point);
}

void drawEditedPath(const Path& path, const AffineTransform& placement, DebugLines& debugLines) {
    const Corridor corridor = path.corridor(placement);
    if (corridor.line.size() > 1) drawCorridor(corridor, debugLines);
    debugLines.pen(LineStyle::Selected, 2).polyline(corridor.line);
    for (const auto& [point, radius, wait] : path.points) {
        drawPlumbLine(placement.point(point), debugLines);
        debugLines.handle(placement.point(point));
        // A ring marks a wait.
        const float reach = radius.value_or(path.radius) * placement.meanScale();
        if (wait > 0)
            debugLines.pen(LineStyle::Trigger, 2).ellipse(placement.point(point), Vec3(reach, 0, 0), Vec3(0, 0, reach));
    }
}

void drawGuides(const DrawList& list, const std::vector<bool>& hidden, const View& view, const Selection& selection,
                DebugLines& debugLines) {
    const EntityIndex none = list.scene().entities.size();
    const EntityIndex selected = selection.others.empty() ? list.scene().find(selection.entity).value_or(none) : none;
    for (EntityIndex index = 0; index < list.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = list.entity(index);
        if (hidden[index]) continue;
        debugLines.pen(index == selected ? LineStyle::Selected : LineStyle::Quiet, 1.5F);
        if (needsMarker(entity)) drawMarker(list, index, view, debugLines);
        drawText(entity, list.poses[index].place, debugLines);
        const InstanceSet* obstacle = list.setOf(index, InstanceSet::Source::Obstacle);
        if (index != selected && !(obstacle && std::ranges::any_of(obstacle->instances, &Instance::isVisible)))
            drawSolids(entity, list.poses[index].place, debugLines.pen(LineStyle::Faint));
        debugLines.pen(LineStyle::Quiet, 1.5F);
        if (const std::optional<Path>& path = entity->path; path && index != selected)
            debugLines.polyline(path->polyline(list.geometrySpace(index)));
    }
    if (selected != none && !hidden[selected]) {
        drawKeyedWay(list, list.entity(selected), debugLines);
        drawSelected(list, view, selected, selection.member, debugLines);
        drawMembers(list, selected, selection.members, debugLines);
    }
    if (!selection.others.empty()) drawSeveral(list, view, selection, debugLines);
    drawRouteGuides(list, hidden, view, selection, debugLines);
}

}  // namespace covey
