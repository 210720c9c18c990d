#pragma once

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// Reports clashes between the names of counters, facts and properties, and each rule or term that can never count.
void adviseOnRules(const ResolvedScene& scene, Problems& problems);

}  // namespace covey
