#include "core/scene/resolve/entity_filter.h"

#include <fmt/format.h>

namespace covey {

std::vector<bool> EntityFilter::passesIn(const ResolvedScene& scene) const {
    std::vector<bool> isNamed(scene.entities.size(), targets.empty());
    for (const std::string& target : targets)
        for (const EntityIndex entity : scene.named({}, target)) isNamed[entity] = true;
    std::vector<bool> passes = isNamed;
    for (EntityIndex entity = 0; entity < passes.size() && !isMembersOnly; ++entity)
        for (std::optional<EntityIndex> at = entity; at && !passes[entity]; at = scene.entities[*at].parent)
            passes[entity] = isNamed[*at];
    return passes;
}

Problems EntityFilter::problemsIn(const ResolvedScene& scene) const {
    Problems problems;
    for (const std::string& target : targets) {
        if (!scene.named({}, target).empty()) continue;
        const auto namesake = std::ranges::find(scene.entities, target, &ResolvedEntity::label);
        const std::string advice = namesake == scene.entities.end()
                                       ? "expected an id or a #tag"
                                       : fmt::format("the one of that name has the id \"{}\"", namesake->id);
        problems.push_back({"", fmt::format("\"{}\" names no entity that runs; {}", target, advice)});
    }
    return problems;
}

}  // namespace covey
