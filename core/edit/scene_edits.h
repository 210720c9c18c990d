#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/math/vec.h"
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

using IdSet = std::set<std::string, std::less<>>;

IdSet withDescendants(const Scene& scene, const IdSet& ids);

// Edits of more than one field. Like `withField`, each gives a new scene that has yet to be resolved.

Scene withEntity(Scene scene, Entity entity);
/// Their descendants go too, and references to any of them are cleared.
Result<Scene> withoutEntities(Scene scene, const IdSet& ids);
/// All references follow the entity to its new id. It keeps its random numbers and its order, and so the motion.
Result<Scene> withIdChanged(const Scene& scene, const std::string& id, const std::string& newId);
/// The field paths by which other entities refer to these or their descendants.
std::vector<std::string> referrersOf(const Scene& scene, const IdSet& ids);

/// Gives `edit` each of the entities in a scene of its own, with only its templates, so that the cost for each does not
/// grow with the scene.
Result<Scene> withEach(Scene scene, const std::vector<std::string>& ids,
                       const std::function<Result<Scene>(Scene, const std::string& id)>& edit);

Result<Scene> withComponent(Scene scene, const std::string& id, std::string_view key);
/// One that comes from a template is masked.
Result<Scene> withoutComponent(const Scene& scene, const std::string& id, std::string_view key);

/// Grows the entity's bounds, if it has any, until the path's corridor is clear of their margin.
Result<Scene> withBoundsAround(Scene scene, const std::string& id, const std::string& pathId);

}  // namespace covey
