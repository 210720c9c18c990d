#pragma once

#include <variant>

#include "app/cli/commands.h"
#include "app/files/used_files.h"
#include "core/run/runner.h"

namespace covey {

/// A scene that is ready to run.
struct RunJob {
    LoadedScene scene;
    std::int64_t lastTick = 0;
    StepperOptions options;
    CommandLog input;
    UsedFiles used;
};

/// Loads it and prints its problems. If there is no job, the result is the exit status.
std::variant<RunJob, int> prepareRun(const RunArguments& run);

/// Prints the message, and returns the exit status.
int wrongCall(const std::string& message);

}  // namespace covey
