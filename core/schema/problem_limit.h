#pragma once

#include <cstddef>

#include "core/base/problem.h"

namespace covey {

/// The most that a user is shown for one file.
inline constexpr std::size_t maxProblems = 1000;

/// Whether one more is worth keeping. Far more are kept than are shown, since many may prove to be one template's.
/// Milder ones never take the last of the room, so they cannot hide that there is a graver one.
bool hasRoomFor(Severity severity, const Problems& problems);
void addIfRoom(Problems& problems, Problem problem);

/// At most `maxProblems`, with the gravest kept first, and a last one that says so if any may have been left out.
Problems abridged(Problems problems, bool mayLackSome);

}  // namespace covey
