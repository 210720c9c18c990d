#pragma once

#include <QString>

#include "core/run/command.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

// The paths of assets in recorded input are relative to the folder of the scene's file, at `scenePath`. If that is only
// a name, they are absolute.

/// The commands in this file, checked against the scene. With no path there are none.
Result<CommandLog> loadInputFile(const QString& inputPath, const LoadedScene& scene, const QString& scenePath);
/// Replaces the file in one step, or says why not and leaves it as it was.
std::optional<Problem> saveInputFile(const CommandLog& log, const Scene& scene, const QString& scenePath,
                                     const QString& path);

}  // namespace covey
