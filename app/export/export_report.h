#pragma once

#include <functional>
#include <string>
#include <vector>
#include "core/base/problem.h"
#include "core/sim/loop_seam.h"

namespace covey {

/// Gets the share done, from 0 to 1. Returning false cancels.
using Progress = std::function<bool(double)>;

struct ExportReport {
    bool isCancelled = false;
    std::vector<std::string> leftOut;  ///< What the scene has and the file lacks, a phrase each.
    Problems warnings;
    std::vector<LoopSeam> seams;
};

}  // namespace covey
