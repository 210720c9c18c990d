#include "core/scene/lint/lint.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

/// In turn, every member looks at every other, on one thread.
constexpr std::size_t mostMembersInTurn = 2000;

double steadyParticles(const ResolvedScene& scene, const ResolvedEntity& entity, const Emitter& emitter) {
    const std::size_t carriers = entity.attachment.carrier ? scene.entities[*entity.attachment.carrier]->members() : 1;
    const bool isCapped = emitter.isTimed() || emitter.maxParticles < particleBudget;
    return isCapped ? 0 : double(carriers) * emitter.rate * (emitter.lifetime.least + emitter.lifetime.most) / 2;
}

/// Whether a fixed path that the entity follows has a point outside its fixed bounds.
bool isLedOutOfBounds(const ResolvedScene& scene, const ResolvedEntity& entity) {
    const Components& has = *entity.components;
    if (!has.bounds || !has.behavior) return false;
    const Bounds& bounds = *has.bounds;
    const Attachment space = entity.parent ? scene.entities[*entity.parent].attachment : Attachment{};
    const Vec3 axes = entity->agent.value_or(Agent{}).freeAxes();
    for (const Item<GoalBase>& goal : has.behavior->goals) {
        const std::optional<EntityIndex> owner =
            goal.descriptor().key == "followPath" ? scene.lookUp(entity, goal.textOf(TextKind::Path)) : std::nullopt;
        if (!owner || space.carrier || scene.entities[*owner].geometryAttachment().carrier) continue;
        const std::optional<Path>& path = scene.entities[*owner]->path;
        if (!path) continue;
        for (const Waypoint& point : path->points) {
            const Vec3 offset = scene.entities[*owner].start.point(point.position) - space.local.point(bounds.center);
            const Vec3 excess = glm::abs(offset) * axes - bounds.size / 2.F;
            const Vec3 round = offset * axes * bounds.roundAxes() / (bounds.size / 2.F + path->radius + 1e-6F);
            if (largestPart(excess) > path->radius || lengthSquared(round) > 1) return true;
        }
    }
    return false;
}

std::optional<std::string> lintSteps(const Cloth& cloth, const Settings& settings) {
    const double needed = std::ceil(1 / (settings.tickRate * cloth.stableStep()));
    // The bound is for the worst crumple, and a third of it is enough for most.
    if (cloth.substeps && *cloth.substeps * 3 < needed)
        return fmt::format("with fewer than {} substeps it may blow up; raise this, or leave it automatic", needed);
    return std::nullopt;
}

template <class Warn>
void adviseOnCounts(const Components& has, const Warn& warn) {
    if (has.spawner && has.spawner->shape == SpawnShape::Points && has.spawner->points.empty())
        warn("spawner.points", "there are no points, so there are no members");
    if (has.path && has.path->points.size() < 2) warn("path.points", "a path needs two points to lead anywhere");
    if (has.behavior && has.behavior->order == Order::InTurn && has.members() > mostMembersInTurn)
        warn("behavior.order", fmt::format(R"("inTurn" is slow above {} members; use "together")", mostMembersInTurn));
}

template <class Warn>
void adviseOnLocomotion(const ResolvedEntity& entity, const Warn& warn) {
    const Components& has = *entity.components;
    const char* own = has.flight ? "flight" : "swimming";
    if (has.flight && has.swimming) warn("swimming", "it has flight too, and so it flies; remove one of the two");
    if (!has.flight && !has.swimming) return;
    if (has.agent && has.agent->isWalker())
        warn(own, "this has no effect on an agent that walks; turn agent.walks off");
    if (entity.isKeyframed()) warn(own, "this has no effect on an agent that keys move");
}

template <class Warn>
void adviseOnEffects(const ResolvedScene& scene, const ResolvedEntity& entity, const Warn& warn) {
    const Components& has = *entity.components;
    if (has.emitter && steadyParticles(scene, entity, *has.emitter) > particleBudget)
        warn("emitter.rate", fmt::format("an emitter holds at most {} particles, so some will not be born; lower "
                                         "the rate or the lifetime",
                                         particleBudget));
    if (const std::optional<std::string> lint = has.cloth ? lintSteps(*has.cloth, scene.settings) : std::nullopt)
        warn("cloth.substeps", *lint);
    if (has.wind && has.wind->flow == WindFlow::Path && has.wind->path.empty())
        warn("wind.path", "no path is chosen, so it does not blow; choose one");
}

}  // namespace

void advise(const ResolvedScene& scene, Problems& problems) {
    int lights = 0;
    for (const ResolvedEntity& entity : scene.entities) {
        const Components& has = *entity.components;
        const auto warn = [&](std::string_view field, std::string message) {
            addIfRoom(problems,
                      {fmt::format("{}.{}", entity.sourceId(), field), std::move(message), Severity::Warning});
        };
        for (const char* key : {"behavior", "bounds", "controller", "flight", "swimming", "cache", "layers"})
            if (!has.hasMembers() && (*entity.written)[key].isObject())
                warn(key, "this has no effect without an agent; add one");
        if (isLedOutOfBounds(scene, entity))
            warn("bounds.size", "the path that it follows leaves these bounds; enlarge or remove them");
        // Those of one seed id lie together.
        if (const ResolvedEntity* last = &entity == scene.entities.data() ? nullptr : &entity - 1;
            last && last->seedId == entity.seedId && has.hasMembers() && (*last)->hasMembers())
            warn("seedId",
                 fmt::format("\"{}\" has the same seed id, so the two draw the same random numbers; give one another",
                             last->id));
        adviseOnCounts(has, warn);
        adviseOnLocomotion(entity, warn);
        adviseOnEffects(scene, entity, warn);
        if (has.light && ++lights > maxLights)
            warn("light", fmt::format("only {} lights shine, and this is one more", maxLights));
    }
}

}  // namespace covey
