#include "core/scene/resolved_scene.h"

#include <algorithm>

namespace covey {

std::optional<EntityIndex> ResolvedScene::find(std::string_view id) const {
    const auto found = std::ranges::lower_bound(entities, id, std::less<>(), &ResolvedEntity::id);
    if (found == entities.end() || found->id != id) return std::nullopt;
    return EntityIndex(found - entities.begin());
}

std::optional<EntityIndex> ResolvedScene::lookUp(const ResolvedEntity& asker, std::string_view id) const {
    for (std::size_t end = asker.id.size(); end != std::string::npos; end = asker.id.rfind('/', end - 1))
        if (const auto own = find(asker.id.substr(0, end).append("/").append(id))) return own;
    return find(id);
}

std::vector<EntityIndex> ResolvedScene::named(const ResolvedEntity& asker, std::string_view target) const {
    if (target.starts_with('#')) {
        const auto found = tagged.find(target.substr(1));
        return found == tagged.end() ? std::vector<EntityIndex>() : found->second;
    }
    const std::optional<EntityIndex> entity = lookUp(asker, target);
    return entity ? std::vector{*entity} : std::vector<EntityIndex>();
}

}  // namespace covey
