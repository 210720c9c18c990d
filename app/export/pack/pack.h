#pragma once

#include <QString>

#include "app/export/export_report.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/scene.h"

namespace covey {

/// Writes a scene into a folder with a copy of every file that it needs. `source` is the scene's own file or, if it has
/// none, a name. `player` is the program to include, or empty. It replaces only what an earlier pack wrote from the
/// same source, and nobody has changed since; an asset whose name is taken gets a number.
Result<ExportReport> packScene(const LoadedScene& scene, const QString& source, const QString& folder,
                               const QString& player, const Progress& progress);

}  // namespace covey
