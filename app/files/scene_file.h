#pragma once

#include <QString>
#include <optional>

#include "core/scene/resolve.h"

namespace covey {

Result<LoadedScene> loadSceneFile(const QString& path);

/// Replaces the file in one step, or says why not and leaves it as it was.
std::optional<Problem> saveSceneFile(const Scene& scene, const QString& path);

/// The file's name without its folder and ".covey.json".
QString sceneNameOf(const QString& path);

/// Writes each to standard error, with the file's name.
void printProblems(const Problems& problems, const QString& path);

}  // namespace covey
