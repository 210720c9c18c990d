// `--set PATH=JSON` changes a field for one run.

#pragma once

#include "core/run/recording.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

/// The scene with the values in it, and all the problems that it has then.
Result<LoadedScene> withSettings(const Result<LoadedScene>& loaded, const std::vector<std::string>& settings);

/// A warning for each one that a recorded edit overrides.
Problems overriddenSettings(const std::vector<std::string>& settings, const CommandLog& log);

}  // namespace covey
