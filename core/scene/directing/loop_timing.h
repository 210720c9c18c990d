#pragma once

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// The most members times seconds that a loop can be closed for. Closing takes about 2 kB for each.
inline constexpr double mostLoopedMemberSeconds = 600'000;

/// For a scene with `settings.loop`: works out `Settings::round` and the scene's keys, and reports as a mistake each
/// thing that shows without a run that it cannot loop.
void planLoop(ResolvedScene& scene, Problems& problems);

}  // namespace covey
