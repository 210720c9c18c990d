#pragma once

#include "core/sim/context/batch.h"

namespace covey {

class Guide;

/// Work for several flocks at once, which is done on one thread as a tick begins. It may write the attributes that
/// members begin the tick with.
class Survey {
public:
    Survey() = default;
    virtual ~Survey() = default;
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;

    virtual void run(WorldState& world, const TickContext& context, Workers& workers) const = 0;
};

/// What a kind of goal does in a tick. A module in core/sim/goals derives from it. Every call is for a whole batch, and
/// may write only that batch's members.
class Goal : public Module {
public:
    /// Fills in the acceleration that it wants for each member, before its weight. It is not called if no member of the
    /// batch gives it a weight.
    virtual void push(const Batch& batch, BatchVectors& push) const = 0;
    /// Called before `push` when some members may give it no weight. Release what it holds for those here.
    virtual void onInactive(const Batch& /*batch*/) const {}
    /// Once all goals are blended, whatever their weights, and before the bounds steer. Returns whether it may have
    /// changed
    /// the steering.
    virtual bool afterBlend(const Batch& /*batch*/, Steering& /*steering*/) const { return false; }
    /// Once the batch has moved, and before it meets bounds, obstacles and other solid agents.
    virtual void afterMove(const Batch& /*batch*/) const {}
    /// Shows in the editor what one member perceives and wants.
    virtual void drawGuide(const Guide& /*guide*/) const {}

    // Traits. `fields` points to the struct that it was compiled from.

    /// Whether it leads somewhere. A walker, or an agent whose controller is left alone, stops without such a goal.
    virtual bool hasDestination() const { return true; }
    /// Whether it keeps the member from harm. A goal that overrules others in `afterBlend` gives way to it.
    virtual bool isEvasive() const { return false; }
    /// The search for neighbors that it needs, if any. `batch.neighbors` then has the sums.
    virtual std::optional<NeighborQuery> neighborQuery(const void* /*fields*/, Blend /*blend*/) const {
        return std::nullopt;
    }
    /// The routes that it needs, if any. `batch.navigation` then finds them.
    virtual std::optional<RouteRequest> routeRequest(const void* /*fields*/) const { return std::nullopt; }
    /// For how many seconds ahead it makes all the member's goals lead round obstacles.
    virtual std::optional<float> obstacleLookAhead(const void* /*fields*/) const { return std::nullopt; }
};

/// The struct that a goal was compiled from, with the entity's present values.
inline const void* fieldsOf(const GoalPlan& goal, const ResolvedEntity& entity) {
    return goal.item ? known(entity->behavior).goals[*goal.item].record() : &known(entity->controller);
}

}  // namespace covey
