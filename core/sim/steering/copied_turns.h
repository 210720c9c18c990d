// Turns that spread through a flock from neighbor to neighbor, as in the waves of agitation of Hemelrijk, van Zuidam
// and Hildenbrandt (2015). A member that begins or copies a turn steers to its heading for a while, and passes it on
// once. Its neighbors copy it a reaction time later, unless they have a newer one, so no turn comes back as an echo.
// Among swimmers the turn is a fright, and they dart as well.

#pragma once

#include "core/sim/steering/goal.h"

namespace covey {

struct Steering;

/// For a goal that sends a member along the unit vector `direction`. If that is a sharp enough turn, its neighbors will
/// copy it.
void beginTurn(const Batch& batch, std::size_t member, Vec3 direction, Urgency urgency);

/// Adds the pushes of the turns that members are in, and moves those on by a tick. The flock has a CopiedTurn.
void steerIntoTurns(const Batch& batch, Steering& steering);

/// Begins the turns that flocks make of their own accord, and hands each turn from those who have just begun it to
/// their neighbors. Only those few search, so a wave costs each member one search in all.
class TurnSpreading : public Survey {
public:
    void run(WorldState& world, const TickContext& context, Workers& workers) const override;
};

}  // namespace covey
