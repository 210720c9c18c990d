#pragma once

#include "core/assets/asset_store.h"
#include "core/sim/world/plan.h"

namespace covey {

/// Mesh obstacles are loaded from `assets`. One whose file cannot be read is left out.
std::shared_ptr<const Plan> compile(std::shared_ptr<const ResolvedScene> scene, std::shared_ptr<AssetStore> assets,
                                    std::shared_ptr<const LoopMotion> loop = nullptr);

}  // namespace covey
