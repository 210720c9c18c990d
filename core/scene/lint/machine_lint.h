#pragma once

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// Adds a warning for each part of a state machine that is valid but can never act.
void adviseOnMachines(const ResolvedScene& scene, Problems& problems);

}  // namespace covey
