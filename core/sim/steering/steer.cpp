#include "core/sim/steering/steer.h"

#include <algorithm>
#include <utility>
#include "core/schema/field.h"
#include "core/sim/life.h"
#include "core/sim/probe.h"
#include "core/sim/steering/abilities.h"
#include "core/sim/steering/bounds.h"
#include "core/sim/steering/flocking.h"
#include "core/sim/steering/landing.h"
#include "core/sim/steering/sling.h"
#include "core/sim/steering/thrown.h"
#include "core/sim/steering/travel.h"
#include "core/sim/steering/walking.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// Fills `scratch.push` for a goal of any kind.
struct Pusher {
    const Batch* batch;
    SteeringScratch* scratch;

    void operator()(const FlockingPlan& goal) const {
        NeighborSums& sums = scratch->sums[goal.reach];
        if (std::exchange(scratch->isSummed[goal.reach], 1) == 0) {
            scratch->watch.lap(System::Goals);
            batch->surroundings->sumNeighbors(*batch, batch->plan->reaches[goal.reach], sums);
            scratch->watch.lap(System::Neighbors);
        }
        pushFromNeighbors(*batch, goal, sums, scratch->push);
    }
    void operator()(const auto& goal) const { pushFor(*batch, goal, scratch->push); }
};

/// One that has been doing something else joins the path again wherever it is nearest.
void leaveUnfollowedRoute(const Batch& batch, const GoalPlan& goal) {
    if (!batch.plan->machine) return;
    const auto* navigate = std::get_if<NavigatePlan>(&goal.kind);
    for (std::size_t member = 0; navigate && member < batch.count; ++member)
        if (batch.weights[member] == 0)
            batch.memory(navigate->column + NavigatePlan::Status, member) = NavigatePlan::idle;
    const auto* follow = std::get_if<FollowPlan>(&goal.kind);
    for (std::size_t member = 0; follow && member < batch.count; ++member)
        if (batch.weights[member] == 0) batch.memory(follow->progressColumn, member) = Route::notJoined;
}

/// Runs `add`, and tells the probe what that added to the steering of its member.
template <class Add>
void probed(const Batch& batch, const Steering& steering, std::string_view label, const Add& add) {
    std::size_t member = batch.probe ? 0 : batch.count;
    while (member < batch.count && batch.id(member) != batch.probe->member) ++member;
    const Vec3 before = steering.sum.view()[member];
    add();
    if (member < batch.count) batch.probe->pushes.push_back({label, steering.sum.view()[member] - before});
}

/// It goes where its keys say, and faces its way unless they turn it too.
void followKeys(const Batch& batch) {
    const ResolvedEntity& entity = batch.surroundings->plan().entity(batch.plan->entity);
    batch.now(Members::Position).set(0, entity.start.origin);
    batch.now(Members::Velocity).set(0, (entity.start.origin - batch.position(0)) / batch.dt);
    orient(batch);
    poseByKeys(entity, batch.flock->now);
}

void driftWithWind(const Batch& batch) {
    const Air& air = batch.surroundings->air();
    const Vec3 share = batch.plan->agent.freeAxes() * (batch.plan->agent.wind * batch.dt);
    const Vectors<float> positions = batch.now(Members::Position);
    for (std::size_t i = 0; !air.isStill() && i < batch.count; ++i)
        positions.set(i, positions[i] + air.velocityAt(batch.position(i)) * share);
}

void blendGoals(const Batch& batch, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    if (scratch.sums.size() < plan.reaches.size()) scratch.sums.resize(plan.reaches.size());
    scratch.isSummed.assign(plan.reaches.size(), 0);
    scratch.steering.clear(batch);
    for (const GoalPlan& goal : plan.goals) {
        const bool counts = weigh(batch, goal, scratch.weights);
        leaveUnfollowedRoute(batch, goal);
        probed(batch, scratch.steering, goal.label, [&] {
            if (!counts) return;
            std::visit(Pusher{&batch, &scratch}, goal.kind);
            blendIn(batch, scratch.push, scratch.steering);
        });
    }
}

void advanceClips(const Batch& batch, const StridePlan& stride) {
    // A float keeps milliseconds up to here. The wrap skips a beat once in some hours.
    constexpr float longest = 16384;
    for (std::size_t member = 0; member < batch.count; ++member) {
        const std::optional<float> speed = stride.speeds[batch.state(member)];
        float& seconds = batch.memory(stride.column, member);
        seconds = std::fmod(
            seconds + batch.dt * (speed ? glm::length(batch.now(Members::Velocity)[member]) / *speed : 1), longest);
    }
}

struct Fence {
    explicit Fence(const Batch& batch) {
        const std::optional<BoundsPlan>& bounds = batch.plan->bounds;
        if (!bounds) return;
        center = batch.surroundings->place(bounds->space).point(bounds->box.center);
        allowed = allowedBy(batch.plan->agent, bounds->box, center);
    }

    Vec3 center{0};
    std::optional<Aabb> allowed;
};

void finishMove(const Batch& batch, const Fence& fence, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    if (plan.bounds) confine(batch, plan.bounds->box, fence.center);
    scratch.watch.lap(System::Motion);
    collide(batch, fence.allowed, scratch.collision);
    if (plan.walking) keepToGround(batch, *plan.walking, scratch.collision.near);
    if (plan.touchColumn || plan.walking) scratch.watch.lap(System::Collisions);
    orient(batch);
    if (plan.machine && plan.machine->thrownColumn) spinThrown(batch, *plan.machine->thrownColumn);
    for (const GoalPlan& goal : plan.goals)
        if (const auto* land = std::get_if<LandPlan>(&goal.kind)) sitLevel(batch, *land);
    if (plan.stride) advanceClips(batch, *plan.stride);
    scratch.watch.lap(System::Motion);
}

}  // namespace

void steer(Batch batch, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    for (std::size_t column = Members::firstMemory; column < plan.columns(); ++column)
        std::ranges::copy(batch.flock->before.column(column).subspan(batch.first, batch.count),
                          &batch.memory(column, 0));
    scratch.throws.clear();
    if (plan.machine) {
        decide(batch, *plan.machine, scratch.throws);
        scratch.watch.lap(System::Decisions);
    }
    if (plan.isPuppet) {
        followKeys(batch);
        if (plan.stride) advanceClips(batch, *plan.stride);
        return;
    }
    findAbilities(batch, scratch.abilities);
    batch.can = &scratch.abilities;
    batch.weights = scratch.weights.data();

    const Fence fence(batch);
    if (scratch.detours.prepare(batch, fence.allowed)) batch.detours = &scratch.detours;
    blendGoals(batch, scratch);
    if (plan.bounds && plan.bounds->box.mode == BoundsMode::Turn)
        probed(batch, scratch.steering, Bounds::table().label,
               [&] { turnFromWalls(batch, plan.bounds->box, fence.center, scratch.steering); });

    scratch.watch.lap(System::Goals);
    advance(batch, scratch.steering);
    driftWithWind(batch);
    for (const GoalPlan& goal : plan.goals) {
        const auto* land = std::get_if<LandPlan>(&goal.kind);
        if (!land) continue;
        weigh(batch, goal, scratch.weights);
        workLanding(batch, *land);
    }
    if (plan.machine && plan.machine->thrownColumn) flyThrown(batch, *plan.machine->thrownColumn, scratch.throws);
    if (plan.sling) workSling(batch, *plan.sling);
    scratch.watch.lap(System::Motion);
    if (!plan.waitsToPart()) finishMove(batch, fence, scratch);
}

void finishSolidMove(Batch batch, SteeringScratch& scratch) {
    findAbilities(batch, scratch.abilities);
    batch.can = &scratch.abilities;
    finishMove(batch, Fence(batch), scratch);
}

}  // namespace covey
