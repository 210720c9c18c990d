#include "core/sim/steering/steer.h"

#include "core/sim/steering/bounds.h"
#include "core/sim/steering/flocking.h"
#include "core/sim/steering/travel.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// Fills `scratch.push` for a goal of any kind.
struct Pusher {
    const Batch* batch;
    const Surroundings* surroundings;
    SteeringScratch* scratch;

    void operator()(const FlockingPlan& goal) const {
        pushFromNeighbors(*batch, goal, scratch->sums[goal.reach], scratch->push);
    }
    void operator()(const SeekPlan& goal) const { pushToTarget(*batch, goal, *surroundings, scratch->push); }
    void operator()(const FollowPlan& goal) const { pushAlongRoute(*batch, goal, *surroundings, scratch->push); }
};

}  // namespace

void steer(const Batch& batch, const Surroundings& surroundings, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    if (scratch.sums.size() < plan.reaches.size()) scratch.sums.resize(plan.reaches.size());
    for (std::size_t reach = 0; reach < plan.reaches.size(); ++reach)
        surroundings.sumNeighbors(batch, plan.reaches[reach], scratch.sums[reach]);

    scratch.steering.clear(batch);
    for (const GoalPlan& goal : plan.goals) {
        std::visit(Pusher{&batch, &surroundings, &scratch}, goal.kind);
        blendIn(batch, scratch.push, goal.weight, scratch.steering);
    }

    const Vec3 center = plan.bounds ? surroundings.place(plan.bounds->space).point(plan.bounds->box.center) : Vec3(0);
    if (plan.bounds && plan.bounds->box.mode == BoundsMode::Turn)
        turnFromWalls(batch, plan.bounds->box, center, scratch.steering);
    advance(batch, scratch.steering);
    if (plan.bounds) confine(batch, plan.bounds->box, center);
    orient(batch);
}

}  // namespace covey
