#pragma once

#include <string>
#include <string_view>

#include "core/base/problem.h"
#include "core/base/vec.h"
#include "core/scene/scene.h"

namespace covey {

struct ResolvedScene;
struct Table;

// Edits of more than one field. Like `withField`, each gives a new scene that has yet to be resolved.

Scene withEntity(Scene scene, Entity entity);
/// Its descendants go too, and references to any of them are cleared.
Result<Scene> withoutEntity(Scene scene, std::string_view id);

Result<Scene> withComponent(Scene scene, const std::string& id, std::string_view key);
/// One that comes from a template is masked.
Result<Scene> withoutComponent(Scene scene, const std::string& id, std::string_view key);

/// Appends an item of this kind to the list at `listPath`. If it needs a path, it gets the scene's last, and the
/// entity's bounds grow to let it follow that.
Result<Scene> withItem(Scene scene, const std::string& listPath, const Table& kind);

/// The entity moved by `offset` in the world, with its bounds. `resolved` is that of `scene`.
Result<Scene> withEntityMoved(Scene scene, const ResolvedScene& resolved, const std::string& id, Vec3 offset);

}  // namespace covey
