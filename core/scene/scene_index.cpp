#include "core/scene/scene_index.h"

#include "core/scene/components.h"
#include "core/schema/merge.h"

namespace covey {

SceneIndex::SceneIndex(const Scene& scene) : scene_(&scene) {
    positions_.reserve(scene.entities.size());
    for (std::size_t position = 0; position < scene.entities.size(); ++position)
        if (const std::string& id = scene.entities[position].id(); !id.empty()) positions_.emplace(id, position);
}

std::optional<std::size_t> SceneIndex::positionOf(std::string_view id) const {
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
    return merged(Components::table(), inherited(entity, depth), own ? *own : Value::Object{});
}

}  // namespace covey
