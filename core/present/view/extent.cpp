#include "core/present/view/extent.h"

#include <algorithm>
#include <ranges>

#include "core/assets/posed_mesh.h"
#include "core/geometry/solid.h"
#include "core/present/appearance.h"
#include "core/present/seen_particles.h"

namespace covey {
namespace {

/// Each axis is -1, 0 or 1.
Vec3 cubePoint(std::size_t which) { return Vec3(which % 3, which / 3 % 3, which / 9) - 1.F; }

}  // namespace

void Extent::addBall(Vec3 center, float radius) {
    static const std::array<Vec3, directions> units = [] {
        std::array<Vec3, directions> all{};
        for (std::size_t i = 0; i < directions; ++i) all.at(i) = unitOr(cubePoint(i), worldUp);
        return all;
    }();
    for (std::size_t i = 0; i < directions; ++i) {
        const Vec3 point = center + units[i] * radius;
        if (isEmpty_ || glm::dot(point - outline_[i], units[i]) > 0) outline_[i] = point;
    }
    isEmpty_ = false;
}

void Extent::addBox(Vec3 center, Vec3 size) {
    for (std::size_t i = 0; i < directions; ++i) addBall(center + cubePoint(i) * size / 2.F, 0);
}

Vec3 Extent::center() const {
    Vec3 low = outline_[0];
    Vec3 high = low;
    for (const Vec3 point : outline_) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return (low + high) / 2.F;
}

void addToExtent(const DrawList& list, EntityIndex entity, Extent& extent) {
    const ResolvedEntity& resolved = list.entity(entity);
    const AffineTransform& place = list.poses[entity].place;
    const float reach = 2 * shapeRadius(resolved) * resolved.attachment.local.meanScale();
    const std::optional<Path>& path = resolved->path;
    if (path) {
        const Corridor corridor = path->corridor(list.geometrySpace(entity));
        for (std::size_t i = 0; i < corridor.line.size(); ++i) extent.addBall(corridor.line[i], corridor.radii[i]);
    }
    if (const std::optional<Text>& text = resolved->text)
        for (const Vec3 point : text->polylines(place) | std::views::join) extent.addBall(point, 0);
    const std::optional<SolidForm> volume =
        resolved->obstacle ? std::optional<SolidForm>(resolved->obstacle) : std::optional<SolidForm>(resolved->volume);
    if (const std::optional<Solid> solid = volume ? Solid::placed(*volume, place) : std::nullopt)
        extent.addBox(solid->center(), solid->bounds().high - solid->bounds().low);
    for (const InstanceSet& set : std::ranges::equal_range(list.sets, entity, {}, &InstanceSet::entity)) {
        if (!set.model || resolved.isMany()) continue;
        // One that is yet to grow from nothing is framed at its own size.
        const AffineTransform grown = place.meanScale() > 0 ? place : AffineTransform{.origin = place.origin};
        const Aabb box = set.model->bounds.placed(grown * set.fit);
        extent.addBox(box.center(), box.high - box.low);
    }

    // With very many emitters, their places show the outline well enough.
    if (!resolved.attachment.carrier && list.particles.size() <= 200)
        for (const SeenParticle& particle : sampleSeenParticles(resolved, list.scene().settings.seed))
            if (particle.color.a > 0.05F && particle.size > 0) extent.addBall(particle.position, particle.size / 2);
    if (const ClothSurface* cloth = resolved->cloth ? list.clothOf(entity) : nullptr)
        for (std::size_t vertex = 0; vertex < cloth->positions.size(); vertex += 1 + cloth->positions.size() / 1000)
            extent.addBall(cloth->positions[vertex], 0);

    const InstanceSet* members = list.membersOf(entity);
    if (members && !members->instances.empty()) {
        // Some thousands of members show a flock's outline as well as all do.
        const std::size_t stride = 1 + members->instances.size() / 10000;
        for (std::size_t at = 0; at < members->instances.size(); at += stride)
            extent.addBall(members->instances[at].pose.origin, reach);
    } else if (!path || path->points.empty()) {
        extent.addBall(place.origin, reach);
    }
}

Extent sceneExtent(const DrawList& list) {
    Extent extent;
    for (EntityIndex entity = 0; entity < list.poses.size(); ++entity) {
        const Components& has = *list.entity(entity).components;
        const std::optional<EntityIndex> carrier = list.entity(entity).attachment.carrier;
        if (carrier && list.entity(*carrier).isSpawned) continue;
        if (has.hasMembers() || has.path || has.emitter || has.appearance || has.obstacle || has.cloth || has.text)
            addToExtent(list, entity, extent);
    }
    const auto follows = [](const Item<GoalBase>& goal) {
        return goal.descriptor().key == "followPath" && !goal->muted && !goal.textOf(TextKind::Path).empty();
    };
    for (EntityIndex entity = 0; entity < list.poses.size(); ++entity) {
        const Components& has = *list.entity(entity).components;
        if (!has.hasMembers() || !has.bounds || (has.behavior && std::ranges::any_of(has.behavior->goals, follows)))
            continue;
        extent.addBox(list.centerOfBounds(entity), has.bounds->size * has.agent.value_or(Agent{}).freeAxes());
    }
    return extent;
}

}  // namespace covey
