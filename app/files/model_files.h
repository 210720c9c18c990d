#pragma once

#include <QString>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

class AssetStore;
struct ResolvedScene;

bool isModelFile(const QString& path);
/// See `importScenery`. The entities are named after the file.
Result<Scene> importModelFile(const QString& path, bool isSolid);

/// A warning for each model, node, clip and texture that cannot be used.
Problems missingModels(const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
