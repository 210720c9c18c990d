#pragma once

#include <optional>

#include <QString>

#include "core/scene/resolve/resolve.h"

namespace covey {

// The paths of assets are relative in a file and absolute in memory, so they hold wherever the scene is saved next.

Result<LoadedScene> loadSceneFile(const QString& path,
                                  const std::shared_ptr<AssetStore>& assets = std::make_shared<AssetStore>());
/// What a file at this path would hold.
std::string sceneTextFor(const Scene& scene, const QString& path);

/// Replaces the file in one step, or says why not and leaves it as it was.
std::optional<Problem> saveSceneFile(const Scene& scene, const QString& path);

/// The file's name without its folder and ".covey.json".
QString sceneNameOf(const QString& path);

// For a sample or a preset that comes with Covey.
QString titleOfBuiltIn(const QString& path);
QString pictureOfBuiltIn(const QString& path);

/// Writes each to standard error, with the file's name.
void printProblems(const Problems& problems, const QString& path);

}  // namespace covey
