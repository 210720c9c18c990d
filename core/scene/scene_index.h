#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "core/scene/scene.h"

namespace covey {

/// The longest chain of parents, and of templates.
inline constexpr std::size_t maxLinkDepth = 100;

/// Quick answers about a scene, which may be invalid, and must outlive the index unchanged.
class SceneIndex {
public:
    explicit SceneIndex(const Scene& scene) : scene_(&scene) {}

    /// The position of the first entity with this id.
    std::optional<std::size_t> positionOf(std::string_view id) const;
    const Entity* find(std::string_view id) const;

    /// The components that its template gives it, or a null value.
    const Value& inherited(const Entity& entity) const { return inherited(entity, 0); }
    /// Its components, laid over those of its template.
    Value components(const Entity& entity) const { return components(entity, 0); }

private:
    const Value& inherited(const Entity& entity, std::size_t depth) const;
    Value components(const Entity& entity, std::size_t depth) const;

    const Scene* scene_;
    mutable std::size_t lookUps_ = 0;
    mutable std::unordered_map<std::string_view, std::size_t> positions_;
    mutable std::unordered_map<const Entity*, Value> templateComponents_;
};

}  // namespace covey
