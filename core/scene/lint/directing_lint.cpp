#include "core/scene/lint/directing_lint.h"

#include <fmt/format.h>

#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

class DirectingLint {
public:
    DirectingLint(const ResolvedScene& scene, const ResolvedEntity& entity, Problems& problems)
        : scene_(&scene), entity_(&entity), problems_(&problems) {}

    void run() const {
        const Components& has = *entity_->components;
        if (has.cache && has.cache->file.empty())
            warn("cache.file", "none is chosen, so nothing is locked; choose one, or remove this");
        for (const Layer& layer : has.layers ? has.layers->layers : std::span<const Layer>())
            if (!layer.muted && has.hasMembers()) adviseOnLayer(layer);
        for (const Check& check : has.checks ? has.checks->checks : std::span<const Check>())
            if (!check.muted) adviseOnCheck(check);
        for (const Item<GoalBase>& goal : has.behavior ? has.behavior->goals : std::span<const Item<GoalBase>>()) {
            if (goal.descriptor().key == "form") adviseOnForm(goal);
            adviseOnCamera(goal, "behavior.goals." + goal->id);
        }
    }

private:
    void warn(std::string_view field, std::string message, Severity severity = Severity::Warning) const {
        addIfRoom(*problems_, {fmt::format("{}.{}", entity_->sourceId(), field), std::move(message), severity});
    }

    void adviseOnLayer(const Layer& layer) const {
        const std::string path = "layers.layers." + layer.id;
        const std::size_t count = (*entity_)->members();
        const int highest = layer.members.empty() ? -1 : std::ranges::max(layer.members);
        if (std::cmp_greater_equal(highest, count) && !entity_->isSpawned && !entity_->isLocked())
            warn(path + ".members",
                 fmt::format("there is no member {}, since there are {} and they count from 0", highest, count));
        // At its steepest an ease changes 1.5 times as fast as its mean, so over three delays it halves a member's
        // speed.
        if (layer.from && layer.ease > 0 && layer.easeSeconds() < 3 * layer.delay - 1e-4F)
            warn(path + ".ease",
                 fmt::format(
                     "its members slow to under half their speed while the delay comes in; ease it over {:g} s or more",
                     3 * layer.delay));
    }

    void adviseOnCheck(const Check& check) const {
        const std::string path = "checks.checks." + check.id;
        if (!(*entity_)->hasMembers() && !(*entity_)->hasMind())
            warn(path, "this entity has no members to check; move the check to one that has", Severity::Mistake);
        if (check.from > scene_->settings.duration)
            warn(path + ".from", "this is after the scene's duration, so no tick counts", Severity::Mistake);
        for (const Item<ConditionBase>& condition : check.when)
            adviseOnCamera(condition, fmt::format("{}.when.{}", path, &condition - check.when.data()));
    }

    void adviseOnForm(const Item<GoalBase>& goal) const {
        for (const EntityIndex named : scene_->named(*entity_, goal.textOf(TextKind::Entity)))
            if (!scene_->entities[named]->hasShapeToForm())
                warn("behavior.goals." + goal->id + ".target",
                     fmt::format(
                         R"("{}" has no shape to form; give it a text, a path, a volume, an obstacle or a model)",
                         scene_->entities[named].id),
                     Severity::Mistake);
    }

    template <class Base>
    void adviseOnCamera(const Item<Base>& item, const std::string& path) const {
        if (item.fieldOf(TextKind::Camera) && !scene_->camera)
            warn(path + ".camera", "the scene has no camera, and so no frame; add one", Severity::Mistake);
    }

    const ResolvedScene* scene_;
    const ResolvedEntity* entity_;
    Problems* problems_;
};

}  // namespace

void adviseOnDirecting(const ResolvedScene& scene, Problems& problems) {
    for (const ResolvedEntity& entity : scene.entities) DirectingLint(scene, entity, problems).run();
}

}  // namespace covey
