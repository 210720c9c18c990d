#include "core/playback/extent.h"

#include <algorithm>
#include "core/playback/looks.h"
#include "core/playback/model_look.h"
#include "core/playback/seen_particles.h"
#include "core/sim/collision/solid.h"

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

void addToExtent(const Frame& frame, EntityIndex entity, Extent& extent) {
    const ResolvedEntity& resolved = frame.scene().entities[entity];
    const float reach = 2 * shapeRadius(resolved) * resolved.mount.local.meanScale();
    const std::optional<Path>& path = resolved->path;
    if (path) {
        const Corridor corridor = path->corridor(frame.place(resolved.geometryMount()));
        for (std::size_t i = 0; i < corridor.line.size(); ++i) extent.addBall(corridor.line[i], corridor.radii[i]);
    }
    const std::optional<Volume> volume =
        resolved->obstacle ? std::optional<Volume>(resolved->obstacle) : resolved->volume;
    if (const std::optional<Solid> solid = volume ? Solid::placed(*volume, frame.place(resolved.mount)) : std::nullopt)
        extent.addBox(solid->center(), solid->bounds().high - solid->bounds().low);
    for (const std::optional<ModelLook>& look :
         {ModelLook::ofAppearance(resolved), ModelLook::ofObstacle(frame.plan(), entity)}) {
        if (!look || resolved.isMany()) continue;
        const Aabb box = look->figure->bounds.placed(frame.place(resolved.mount) * look->fix);
        extent.addBox(box.center(), box.high - box.low);
    }
    const EmitterPlan* emitter = frame.plan().emitterOf(entity);
    // With very many, their places show the outline well enough.
    if (emitter && !resolved.mount.carrier && frame.plan().emitters.size() <= 200)
        for (const SeenParticle& particle : sampleParticles(frame.plan(), *emitter))
            if (particle.color.a > 0.05F && particle.size > 0) extent.addBall(particle.position, particle.size / 2);
    if (const Drape* drape = frame.drapeOf(entity))
        for (std::size_t vertex = 0; vertex < drape->position.size(); vertex += 1 + drape->position.size() / 1000)
            extent.addBall(drape->position[vertex], 0);
    const Flock* flock = frame.flockOf(entity);
    if (flock && flock->count() > 0) {
        // Some thousands of members show a flock's outline as well as all do.
        const std::size_t stride = 1 + flock->count() / 10000;
        for (std::size_t slot = 0; slot < flock->count(); slot += stride)
            extent.addBall(flock->now[Members::Position][slot], reach);
    } else if (!path || path->points.empty()) {
        extent.addBall(frame.place(resolved.mount).origin, reach);
    }
}

Extent sceneExtent(const Frame& frame) {
    Extent extent;
    for (EntityIndex entity = 0; entity < frame.scene().entities.size(); ++entity) {
        const Components& has = *frame.scene().entities[entity].components;
        const std::optional<EntityIndex> carrier = frame.scene().entities[entity].mount.carrier;
        if (carrier && frame.scene().entities[*carrier].isSpawned) continue;
        if (has.hasMembers() || has.path || has.emitter || has.appearance || has.obstacle || has.cloth)
            addToExtent(frame, entity, extent);
    }
    for (const FlockPlan& flock : frame.plan().flocks) {
        const auto follows = [](const GoalPlan& goal) { return std::holds_alternative<FollowPlan>(goal.kind); };
        if (!flock.bounds || std::ranges::any_of(flock.goals, follows)) continue;
        extent.addBox(frame.place(flock.bounds->space).point(flock.bounds->box.center),
                      flock.bounds->box.size * flock.agent.freeAxes());
    }
    return extent;
}

}  // namespace covey
