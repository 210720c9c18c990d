// The stages that each batch of members goes through in a tick. It knows no goal and no locomotion by name.

#include "core/sim/tick/steer.h"

#include "core/sim/collision/confine.h"
#include "core/sim/collision/floor.h"
#include "core/sim/locomotion/drift.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/states/think.h"
#include "core/sim/steering/agent_limits.h"
#include "core/sim/steering/copied_turns.h"
#include "core/sim/steering/goal.h"
#include "core/sim/steering/walls.h"
#include "core/sim/tick/advance_exertion.h"

namespace covey {

namespace {

/// The flock's bounds, in the world.
struct ResolvedBounds {
    explicit ResolvedBounds(const Batch& batch) {
        const std::optional<Bounds>& bounds = batch.parameters->bounds;
        if (!bounds) return;
        center = batch.context->centerOfBounds(*batch.flock);
        allowed = allowedBy(batch.parameters->agent, *bounds, center);
    }

    Vec3 center{0};
    std::optional<Aabb> allowed;
};

/// Runs `add`, and tells the probe what that added to the steering of its member, if `counts(member)`.
template <class Counts, class Add>
void probed(const Batch& batch, std::string_view label, const Counts& counts, const Add& add) {
    std::size_t member = batch.probe ? 0 : batch.count;
    while (member < batch.count && batch.id(member) != batch.probe->member) ++member;
    const Vec3 before = batch.steering->sum.view()[member];
    add();
    if (member < batch.count && counts(member))
        batch.probe->pushes.push_back({batch.goal, label, batch.steering->sum.view()[member] - before});
}

/// Calls `work` with each of the flock's goals in hand.
template <class Work>
void forEachGoal(Batch& batch, const Work& work) {
    // Most entities never change, and with thousands of them the way to their fields is mostly cache misses.
    const bool isAsWritten = batch.entity == &batch.context->plan().scene().entities[batch.plan->entity];
    for (batch.goal = 0; batch.goal < batch.plan->goals.size(); ++batch.goal) {
        const GoalPlan& goal = batch.plan->goals[batch.goal];
        batch.take(isAsWritten ? goal.writtenFields : fieldsOf(goal, *batch.entity), goal.module->bindings);
        work(goal);
    }
}

void blendGoals(Batch& batch, const ResolvedBounds& resolvedBounds, SteeringScratch& scratch) {
    if (scratch.avoidance.prepare(batch, aboveGround(batch, resolvedBounds.allowed)))
        batch.avoidance = &scratch.avoidance;
    scratch.steering.clear(batch);
    if (batch.wishes) std::fill_n(batch.wishes, batch.count, Wish{});
    forEachGoal(batch, [&](const GoalPlan& goal) {
        const bool counts = weigh(batch, batch.goal, scratch.weights);
        if (!counts || batch.plan->machine || !goal.weights.empty()) goal.module->onInactive(batch);
        if (!counts) return;
        probed(
            batch, goal.label, [&](std::size_t member) { return scratch.weights[member] != 0; },
            [&] {
                goal.module->push(batch, scratch.push);
                blendIn(batch, scratch.push, scratch.steering);
            });
        if (goal.module->isEvasive()) noteEvasion(batch, scratch.push, scratch.steering);
        const bool leads = goal.module->hasDestination();
        for (std::size_t member = 0; batch.wishes && member < batch.count; ++member) {
            Wish& wish = batch.wishes[member];
            wish.isLed |= !std::exchange(wish.isSilent, false) && leads && scratch.weights[member] != 0;
        }
    });
}

/// What steers members once their goals are blended. Each of these may overrule those before it.
void adjustBlend(Batch& batch, const ResolvedBounds& resolvedBounds, Steering& steering) {
    // The probe tells pushes apart by `batch.goal`, which for what is no goal counts on from the goals.
    const auto add = [&](std::size_t number, std::string_view label, const auto& push) {
        batch.goal = batch.plan->goals.size() + number;
        probed(batch, label, [](std::size_t /*member*/) { return true; }, push);
    };
    if (batch.plan->isAnimal())
        add(1, batch.plan->flies ? "Copied turn" : "Fright", [&] { steerIntoTurns(batch, steering); });
    forEachGoal(batch, [&](const GoalPlan& goal) {
        bool counts = false;
        probed(
            batch, goal.label, [&](std::size_t /*member*/) { return counts; },
            [&] { counts = goal.module->afterBlend(batch, steering); });
    });
    if (const std::optional<Bounds>& bounds = batch.parameters->bounds; bounds && bounds->mode == BoundsMode::Turn)
        add(0, Bounds::descriptor().label, [&] { turnFromWalls(batch, *bounds, resolvedBounds.center, steering); });
    if (!isAnyAboveGround(batch)) return;
    // Nearly every flock has this push, so the probe lists it only for one that is within 4 s of the ground.
    batch.goal = batch.plan->goals.size() + 2;
    probed(
        batch, "Ground", [&](std::size_t member) { return batch.position(member).y < -4 * batch.velocity(member).y; },
        [&] { pullUpFromGround(batch, steering); });
}

void advanceClips(const Batch& batch, Column<float> stride) {
    // A float keeps milliseconds up to here. The wrap skips a beat once in some hours.
    constexpr float longest = 16384;
    for (std::size_t member = 0; member < batch.count; ++member) {
        const std::optional<float> speed = batch.parameters->clipSpeeds[batch.state(member)];
        float& seconds = batch.attribute(stride, member);
        seconds = std::fmod(
            seconds + batch.dt * (speed ? glm::length(batch.now(Members::Velocity)[member]) / *speed : 1), longest);
    }
}

void finishMove(const Batch& batch, const ResolvedBounds& resolvedBounds, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    if (!plan.isKinematic()) {
        stopAtGround(batch);
        if (const std::optional<Bounds>& bounds = batch.parameters->bounds)
            confine(batch, *bounds, resolvedBounds.center);
        scratch.watch.lap(System::Motion);
        collide(batch, resolvedBounds.allowed, scratch.collision);
        // Bounds that wrap, or an obstacle, may have put it under the ground again.
        if (resolvedBounds.allowed || plan.columns.touch) stopAtGround(batch);
    }
    for (const auto& locomotion : plan.locomotion) locomotion->afterCollisions(batch);
    if (plan.columns.touch || plan.columns.footing) scratch.watch.lap(System::Collisions);
    for (const auto& locomotion : plan.locomotion) locomotion->orient(batch);
    if (!plan.replay) correctDrift(batch);
    if (plan.columns.stride) advanceClips(batch, *plan.columns.stride);
    if (plan.columns.exertion) advanceExertion(batch, *plan.columns.exertion);
    if (plan.footsteps)
        plan.footsteps->advance(*batch.flock, batch.first, batch.count, batch.dt,
                                plan.footsteps->growthIn(batch.context->world()));
    if (plan.clipFades) plan.clipFades->advance(*batch.flock, batch.first, batch.count, batch.dt);
    scratch.watch.lap(System::Motion);
}

void attachScratch(Batch& batch, SteeringScratch& scratch) {
    findAgentLimits(batch, scratch.agentLimits);
    batch.limits = &scratch.agentLimits;
    batch.weights = scratch.weights.data();
    batch.steering = &scratch.steering;
    batch.collision = &scratch.collision;
    batch.wishes = batch.plan->columns.walk ? scratch.wishes.data() : nullptr;
}

}  // namespace

void decide(Batch& batch, SteeringScratch& scratch) {
    batch.flock->now.carryAttributes(batch.flock->before, batch.first, batch.count);
    if (!batch.plan->hasBodies && !batch.context->world().isPresent(batch.entity->attachment)) return;
    batch.neighbors = &scratch.neighbors;
    scratch.neighbors.clear(batch, scratch.watch);
    if (!batch.plan->mind.isEmpty()) think(batch);
    if (batch.plan->machine) scratch.decider.run(batch);
    if (batch.plan->machine || !batch.plan->mind.isEmpty()) scratch.watch.lap(System::Decisions);
}

void steer(Batch batch, SteeringScratch& scratch) {
    const FlockPlan& plan = *batch.plan;
    decide(batch, scratch);
    if (!plan.hasBodies) {
        plan.locomotion.front()->move(batch);
        return;
    }
    attachScratch(batch, scratch);
    const ResolvedBounds resolvedBounds(batch);
    if (!plan.replay) {
        blendGoals(batch, resolvedBounds, scratch);
        adjustBlend(batch, resolvedBounds, scratch.steering);
    }
    scratch.watch.lap(System::Goals);

    for (const auto& locomotion : plan.locomotion) locomotion->move(batch);
    forEachGoal(batch, [&](const GoalPlan& goal) { goal.module->afterMove(batch); });
    scratch.watch.lap(System::Motion);
    if (!plan.needsDepenetration()) finishMove(batch, resolvedBounds, scratch);
}

void finishSolidMove(Batch batch, SteeringScratch& scratch) {
    attachScratch(batch, scratch);
    finishMove(batch, ResolvedBounds(batch), scratch);
}

}  // namespace covey
