#pragma once

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// Warns of what is valid, but will not do what its user expects.
void advise(const ResolvedScene& scene, Problems& problems);

}  // namespace covey
