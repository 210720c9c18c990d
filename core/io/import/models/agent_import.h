#pragma once

#include "core/assets/asset_store.h"
#include "core/scene/components/agent.h"
#include "core/scene/scene.h"

namespace covey {

/// A scene whose first entity, with this id, is a flock of the model: people and animals walk, and the rest fly or
/// swim. It also has a camera that keeps them in view and, for swimmers, water.
Result<Scene> importAgents(AssetStore& assets, const std::string& path, const std::string& id, const std::string& name);

/// The fields of an appearance that draw the model well on an agent that exists already.
Result<Value> appearanceOfModel(AssetStore& assets, const std::string& path, const std::string& name,
                                const Agent& agent);

}  // namespace covey
