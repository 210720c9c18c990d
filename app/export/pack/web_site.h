// What a pack needs beside its scene to be a static site.

#pragma once

#include "app/export/staging.h"

namespace covey {

/// The script, the WebAssembly module and their licenses, from the folder share/covey/web beside the running program.
Result<FileCopies> webRuntime();

/// The page that plays the scene in this file, which lies beside it.
std::string webPageFor(const QString& title, const QString& sceneFile);

}  // namespace covey
