#pragma once

#include <string>
#include <string_view>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

struct SceneText {
    Scene scene;
    bool hadComments = false;  ///< Writing the scene drops them.
};

/// Reads a scene's text and checks its format and version. `resolve` checks the rest.
Result<SceneText> parseScene(std::string_view text);

/// The canonical form: a fixed key order, no defaults, a line for each value.
std::string writeScene(const Scene& scene);

/// The scene as `writeScene` writes it, so that scenes that mean the same compare equal.
Scene canonicalScene(const Scene& scene);

/// The entity as `writeScene` writes it; `inherited` is what its template gives it.
Entity canonicalEntity(const Entity& entity, const Value& inherited);

/// The JSON Schema of a scene file.
Value sceneSchema();

}  // namespace covey
