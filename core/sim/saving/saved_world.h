// A WorldState as the tables of a saved game. It is read back under the Plan of the scene that it was saved with, and
// tick/migration.h then takes it into the scene as it is now. All that the next tick reads is kept to the bit.
//
// The names of tables and parts are in users' files, so they never change.

#pragma once

#include "core/sim/saved_tables.h"
#include "core/sim/world/world_state.h"

namespace covey {

/// Not of a loop, whose state follows from its tick.
void saveWorld(const WorldState& world, TableWriter& tables);
/// It throws a SaveFault. The result is fit only to be migrated.
WorldState loadWorld(const TableReader& tables, std::shared_ptr<const Plan> compiled, std::int64_t tick);

// Parts of those.

void saveFlock(const Flock& flock, const std::string& prefix, TableWriter& tables);
void loadFlock(const TableReader& tables, const std::string& prefix, const Plan& plan, Flock& flock);
void saveNavigation(const WorldState& world, TableWriter& tables);
void loadNavigation(const TableReader& tables, WorldState& world);

}  // namespace covey
