// A run as bytes that outlast the program. They hold the scene as it was, the changes that commands had made to it, and
// the World. Loading makes those changes to the scene as it is now, and carries the World into that as an edit does.

#pragma once

#include "core/run/run_state.h"
#include "core/sim/saved_tables.h"

namespace covey {

/// `base` is the scene that the run began with. The paths of assets are saved relative to `folder`, so a game may move.
/// It throws a SaveFault.
void saveRun(const RunState& state, const Scene& base, const std::string& folder, TableWriter& tables);

struct LoadedRun {
    /// That of a loop is at its start, since it follows from the tick.
    RunState state;
    std::int64_t tick = 0;
    Problems warnings;  ///< Of what did not fit the scene as it is now.
};

/// It throws a SaveFault.
LoadedRun loadRun(const TableReader& tables, const LoadedScene& base, const std::string& folder);

}  // namespace covey
