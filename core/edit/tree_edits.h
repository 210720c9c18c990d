#pragma once

#include <string>
#include "core/edit/scene_edits.h"

namespace covey {

struct ResolvedScene;

// Edits of how entities stand to one another: as parents and children, and as templates and what is based on them.

/// The entities, as children of `parent` (empty: of none), just before the entity `next` (empty: last). They stay where
/// they are in the world, unless they come to ride on agents. `resolved` is that of `scene`.
Result<Scene> withParent(Scene scene, const ResolvedScene& resolved, const IdSet& ids, const std::string& parent,
                         const std::string& next);

/// Moves the entity's components, tags and riding children into a new template, and bases it on that. It keeps its
/// transform, its path and its animation.
Result<Scene> withTemplateMade(Scene scene, const std::string& id);

/// The value at the path goes to the entity's template, and the override goes.
Result<Scene> withOverrideApplied(Scene scene, const std::string& path);

/// It shares the template's bounds, unless it is outside them. Then they come to it, or it would jump to them.
Entity newInstance(const Scene& scene, const Entity& base, Vec3 position);

}  // namespace covey
