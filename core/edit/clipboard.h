#pragma once

#include <string>
#include <vector>
#include "core/base/math/vec.h"
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

// What is on the clipboard is a scene that is meant to be put into another: what was copied, a preset, or an import.

using EntityIds = std::vector<std::string>;

/// These entities with their descendants, and the templates that they need.
Scene clipboardOf(const Scene& scene, const EntityIds& ids);

struct Pasted {
    Scene scene;
    EntityIds roots;  ///< The new entities that are not children of other new ones.
};

/// Its entities get new ids and names, and references among them follow. References to what `scene` lacks are cleared.
Pasted pasted(const Scene& scene, const Scene& clipboard);

/// Pasted, moved by `offset`, and each root turned about the vertical.
Result<Pasted> pastedAt(const Scene& scene, const Scene& clipboard, Vec3 offset, float degrees = 0);

/// Whether it has an emitter and no agents, so that it can ride on a flock.
bool isEffect(const Scene& clipboard);

/// An effect pasted to ride on each of an entity's `members`: scaled to their `radius`, and thinned out if they are
/// many.
Result<Pasted> pastedOnto(const Scene& scene, const Scene& clipboard, const std::string& carrier, std::size_t members,
                          float radius);

}  // namespace covey
