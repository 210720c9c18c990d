#pragma once

#include <QStringList>
#include "app/export/staging.h"

namespace covey {

// What the programs take from a Linux system, each with its place in a runtime.

/// Qt's plugins and QML modules.
FileCopies qtModules();

/// All that these programs and plugins link, but for the C library.
Result<FileCopies> librariesOf(const QStringList& binaries);

/// Those of the Debian packages that these files come from. Other systems give none.
FileCopies licensesOf(const FileCopies& files);

}  // namespace covey
