#pragma once

#include <QString>

#include "app/export/export_report.h"
#include "core/scene/resolve/resolve.h"
#include "core/scene/scene.h"

namespace covey {

/// What a pack has beside the scene and its files.
struct PackExtras {
    QString player;  ///< The program to include, or empty.
    bool isWebSite = false;
};

/// Writes a scene into a folder with a copy of every file that it needs. `source` is the scene's own file or, if it has
/// none, a name. It replaces only what an earlier pack wrote from the
/// same source, and nobody has changed since; an asset whose name is taken gets a number.
Result<ExportReport> packScene(const LoadedScene& scene, const QString& source, const QString& folder,
                               const PackExtras& extras, const Progress& progress);

}  // namespace covey
