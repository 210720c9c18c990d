#pragma once

#include <string>
#include "core/assets/asset_store.h"
#include "core/scene/scene.h"

namespace covey {

/// A glTF file as scenery: one entity with this id for all that stands still and, as its children, one for each camera,
/// each light, each empty and each node that a clip carries about, with keys. If `isSolid`, meshes become obstacles.
Result<Scene> importScenery(AssetStore& assets, const std::string& path, const std::string& id, const std::string& name,
                            bool isSolid);

}  // namespace covey
