#include "core/scene/scene_index.h"

#include <algorithm>
#include "core/scene/components.h"
#include "core/schema/records/merge.h"

namespace covey {

std::optional<std::size_t> SceneIndex::positionOf(std::string_view id) const {
    if (id.empty()) return std::nullopt;
    const std::vector<Entity>& entities = scene_->entities;
    // Most indexes are asked once or twice, and then a scan is quicker than filling the map.
    if (++lookUps_ < 8) {
        const auto found = std::ranges::find(entities, id, &Entity::id);
        return found == entities.end() ? std::nullopt : std::optional(std::size_t(found - entities.begin()));
    }
    if (positions_.empty()) {
        positions_.reserve(entities.size());
        for (std::size_t position = 0; position < entities.size(); ++position)
            positions_.emplace(entities[position].id(), position);
    }
    const auto found = positions_.find(id);
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

const Entity* SceneIndex::find(std::string_view id) const {
    const std::optional<std::size_t> position = positionOf(id);
    return position ? &scene_->entities[*position] : nullptr;
}

const Value& SceneIndex::inherited(const Entity& entity, std::size_t depth) const {
    static const Value nothing;
    const Entity* base = find(entity.basedOn());
    if (!base || depth > maxLinkDepth) return nothing;
    if (const auto known = templateComponents_.find(base); known != templateComponents_.end()) return known->second;
    Value value = components(*base, depth + 1);
    return templateComponents_.emplace(base, std::move(value)).first->second;
}

Value SceneIndex::components(const Entity& entity, std::size_t depth) const {
    const Value* own = entity.json().find("components");
    return merged(Components::descriptor(), inherited(entity, depth), own ? *own : Value::Object{});
}

}  // namespace covey
