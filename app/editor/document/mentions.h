#pragma once

#include <QStringList>

#include <string>

namespace covey {

/// The text files in the scene's folder and those below it that have the id as a whole word, relative to that folder:
/// recorded input, scripts and a game's code. It looks at the first 2,000 files of up to 2 MB, nearest first, and at
/// none that are hidden. Other scenes have ids of their own, and do not count.
QStringList filesMentioning(const std::string& id, const QString& scenePath);

}  // namespace covey
