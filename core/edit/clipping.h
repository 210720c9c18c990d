#pragma once

#include <string>
#include <vector>
#include "core/base/problem.h"
#include "core/base/vec.h"
#include "core/scene/scene.h"

namespace covey {

// A clipping is a scene that is meant to be put into another: what was copied, a preset, or an import.

using EntityIds = std::vector<std::string>;

/// These entities with their descendants, and the templates that they need.
Scene clippingOf(const Scene& scene, const EntityIds& ids);

struct Pasted {
    Scene scene;
    EntityIds roots;  ///< The new entities that are not children of other new ones.
};

/// Its entities get new ids and names, and references among them follow. References to what `scene` lacks are cleared.
Pasted pasted(const Scene& scene, const Scene& clipping);

/// Pasted, and moved by `offset`.
Result<Pasted> pastedAt(const Scene& scene, const Scene& clipping, Vec3 offset);

/// Whether it has an emitter and no agents, so that it can ride on a flock.
bool isEffect(const Scene& clipping);

/// An effect pasted to ride on each of an entity's `members`: scaled to their `radius`, and thinned out if they are
/// many.
Result<Pasted> pastedOnto(const Scene& scene, const Scene& clipping, const std::string& carrier, std::size_t members,
                          float radius);

}  // namespace covey
