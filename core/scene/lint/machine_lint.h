#pragma once

#include <set>

#include "core/base/problem.h"

namespace covey {

struct ResolvedScene;

/// Adds a warning for each part of a state machine that is valid but can never act.
void adviseOnMachines(const ResolvedScene& scene, Problems& problems);

/// The events that the scene's goals and actions send, and those that its settings list as coming from outside.
std::set<std::string> sentEvents(const ResolvedScene& scene);

}  // namespace covey
