#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/base/problem.h"
#include "core/base/vec.h"
#include "core/scene/scene.h"

namespace covey {

struct ResolvedScene;

using IdSet = std::set<std::string, std::less<>>;

IdSet withDescendants(const Scene& scene, const IdSet& ids);

// Edits of more than one field. Like `withField`, each gives a new scene that has yet to be resolved.

Scene withEntity(Scene scene, Entity entity);
/// Its descendants go too, and references to any of them are cleared.
Result<Scene> withoutEntity(Scene scene, std::string_view id);

Result<Scene> withComponent(Scene scene, const std::string& id, std::string_view key);
/// One that comes from a template is masked.
Result<Scene> withoutComponent(Scene scene, const std::string& id, std::string_view key);

/// Grows the entity's bounds, if it has any, until the path's corridor is clear of their margin.
Result<Scene> withBoundsAround(Scene scene, const std::string& id, const std::string& pathId);

/// A point of the entity's path moved to `position` in the path's own space. It keeps its radius.
Result<Scene> withPointMoved(Scene scene, const std::string& id, std::size_t point, Vec3 position);
/// The entity moved by `offset` in the world, with its bounds. `resolved` is that of `scene`.
Result<Scene> withEntityMoved(Scene scene, const ResolvedScene& resolved, const std::string& id, Vec3 offset);

}  // namespace covey
