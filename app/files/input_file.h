#pragma once

#include <QString>
#include <optional>
#include "core/playback/replay.h"
#include "core/scene/resolve.h"

namespace covey {

/// A replay of the recorded input in this file for the scene or, with no path, one for live input alone.
Result<Replay> loadInputFile(const QString& path, const Scene& scene, const ResolvedScene& resolved);
/// Replaces the file in one step, or says why not and leaves it as it was.
std::optional<Problem> saveInputFile(const Recording& recording, const QString& path);

}  // namespace covey
