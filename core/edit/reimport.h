#pragma once

#include <functional>
#include <string>
#include <vector>
#include "core/scene/scene.h"

namespace covey {

/// A model as it is now, to be laid over what an earlier import of it left in a scene.
struct Reimport {
    Scene imported;  ///< What `importScenery` gives, and not solid.
    /// Whether a path in the scene leads to the model's file.
    std::function<bool(const std::string& path)> isItsFile;

    /// The ids of the entities that are the model as scenery. One is known by the file that it shows or, if nothing in
    /// the model stands still, by its `importedFrom`.
    std::vector<std::string> rootsIn(const Scene& scene) const;

    /// The children of those entities get the places, keys and lenses of their nodes, and new nodes are added. All else
    /// stays: ids, names, the root's own place, other components, other keys, and children that the user added.
    Scene appliedTo(const Scene& scene) const;
};

}  // namespace covey
