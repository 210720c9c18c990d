#pragma once

#include <string>
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

struct Field;
struct TypeDescriptor;

// Edits of the items in an entity's lists. Like `withField`, each gives a new scene that has yet to be resolved.

/// Appends an item of this kind to `list`, which is at `listPath`. What it needs to name is filled in where there is a
/// likely choice. A path is the scene's last, and the entity's bounds grow to let it follow that.
Result<Scene> withItem(Scene scene, const std::string& listPath, const Field& list, const TypeDescriptor& kind);
/// Weights for a goal go with it, and so do transitions from and to a state.
Result<Scene> withoutItem(const Scene& scene, const std::string& itemPath);
/// The item swapped with the one before it.
Result<Scene> withItemMovedUp(const Scene& scene, const std::string& itemPath, const Field& list);
/// The item moved to this position in its list.
Result<Scene> withItemMoved(const Scene& scene, const std::string& itemPath, const Field& list, std::size_t position);
/// What refers to the item follows it to its new id.
Result<Scene> withItemRenamed(const Scene& scene, const std::string& itemPath, const Value& id);

/// Gives a rule another fact. If no other rule has the old one, what used that follows.
Result<Scene> withFactChanged(const Scene& scene, const std::string& factPath, const Value& fact);
/// Appends a transition to an entity's. Its own that have no id get one, so that they can be overridden one by one.
Result<Scene> withTransition(Scene scene, const std::string& id, const std::string& from, const std::string& to);
/// `after`, rid of what refers to an item that only `before` has.
Result<Scene> withoutLostNames(const Scene& before, Scene after);

}  // namespace covey
