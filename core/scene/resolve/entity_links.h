#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/base/problem.h"
#include "core/scene/scene_index.h"

namespace covey {

/// An entity's place among the others, by their positions in the Scene.
struct EntityLinks {
    EntityHeader header;
    std::string path;  ///< How messages name it: its id, or its position if it has no good one.
    std::optional<std::size_t> parent;
    std::optional<std::size_t> base;
    std::vector<std::size_t> children;
};

/// Checks ids, parents and templates. A bad link is reported and left out, so the result has no cycle.
std::vector<EntityLinks> linkEntities(const Scene& scene, const SceneIndex& index, Problems& problems);

/// Says that no entity has this id, and offers the nearest.
std::string missingEntityMessage(const Scene& scene, std::string_view id, const Problems& problemsSoFar);

}  // namespace covey
