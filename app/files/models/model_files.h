#pragma once

#include <QString>

#include "core/base/problem.h"

namespace covey {

class AssetStore;
struct ResolvedScene;

/// Whether its name is that of a glTF, FBX or OBJ file.
bool isModelFile(const QString& path);
/// What a file is and what to export, if it is of a known kind that is no glTF.
std::optional<Problem> refusalOfForeignModel(const QString& path);

/// A warning for each model, node, clip, material and texture that cannot be used, and for what a model has that is
/// left out.
Problems missingModels(const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
