#pragma once

#include <map>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

/// Some changes to a scene that are made at once, by path. A path is an entity's id, or a field path. Each gets its
/// value or, with none, is removed or unset.
using ScenePatch = std::map<std::string, std::optional<Value>>;

/// What makes `after` of `before`, in the smallest fields that can be named. It leaves out what changes no run:
/// unknown keys, defaults that are written out, and the order of keys and of entities.
ScenePatch patchBetween(const Scene& before, const Scene& after);

/// What the scene has at the paths of a patch. A path within another of the patch is left out.
ScenePatch writtenAt(const Scene& scene, const ScenePatch& paths);

/// Only the paths are checked: `resolve` says whether the result is valid. Removing what is not there does nothing.
Result<Scene> patched(Scene scene, const ScenePatch& patch);

}  // namespace covey
