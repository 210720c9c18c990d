#pragma once

#include "core/base/problem.h"

namespace covey {

struct World;

/// A warning for each flock whose members have so many within a goal's radius that ticks crawl. It looks at a sample,
/// and so takes no longer for a larger flock.
Problems crowdingIn(const World& world);

}  // namespace covey
