#include "core/sim/states/decide.h"

#include <algorithm>

namespace covey {
namespace {

void enter(Decision& decision, std::size_t state) {
    const Batch& batch = *decision.batch;
    const StatePlan& entered = decision.machine->states[state];
    batch.memory(decision.machine->stateColumn, decision.member) = float(state);
    batch.memory(decision.machine->ageColumn, decision.member) = 0;
    for (const ActionPlan& action : entered.onEnter) decision.carryOut(action);
}

void takeFirstTransition(Decision& decision) {
    const Batch& batch = *decision.batch;
    const MachinePlan& machine = *decision.machine;
    const StatePlan& state = machine.states[batch.state(decision.member)];
    for (const std::size_t position : state.transitions) {
        const TransitionPlan& transition = machine.transitions[position];
        decision.other.reset();
        if (!std::ranges::all_of(transition.conditions,
                                 [&](const ConditionPlan& condition) { return decision.holds(condition); }))
            continue;
        for (const ActionPlan& action : state.onExit) decision.carryOut(action);
        batch.report(decision.member, "enter", machine.states[transition.to].id);
        batch.memory(machine.causeColumn, decision.member) = float(transition.position);
        enter(decision, transition.to);
        return;
    }
}

}  // namespace

void decide(const Batch& batch, const MachinePlan& machine, std::vector<Throw>& throws) {
    for (std::size_t member = 0; member < batch.count; ++member) {
        Decision decision{&batch, &machine, &throws, member};
        if (machine.blinkColumn) {
            float& left = batch.memory(*machine.blinkColumn, member);
            left = std::max(left - 1, 0.F);
        }
        float& age = batch.memory(machine.ageColumn, member);
        if (age == MachinePlan::newborn)
            enter(decision, 0);
        else
            age += 1;
        if (!decision.isLeaving) takeFirstTransition(decision);
    }
}

}  // namespace covey
