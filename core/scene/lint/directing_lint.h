#pragma once

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// Warns of locked takes, layers, checks and shapes to form that will not do what their user expects.
void adviseOnDirecting(const ResolvedScene& scene, Problems& problems);

}  // namespace covey
