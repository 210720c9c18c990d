#include "core/sim/compile/compile_mind.h"

namespace covey {
namespace {

/// One whose state is gone begins again in the first.
void migrateState(StateRecord& record, const Migration& edit) {
    const std::vector<StatePlan>& states = known(edit.toFlock->machine).states;
    const auto same = std::ranges::find(states, known(edit.fromFlock->machine).states[record.state].id, &StatePlan::id);
    if (same == states.end())
        record = {};
    else
        record.state = std::uint32_t(same - states.begin());
}

void migrateMemory(Recollection& memory, const Migration& edit) {
    if (memory.kind != Recollection::Kind::Member) return;
    const std::optional<EntityIndex> same = edit.to->scene().counterpartOf(memory.member.entity, edit.from->scene());
    if (same)
        memory.member.entity = std::uint32_t(*same);
    else
        memory = {};
}

std::vector<std::shared_ptr<const Action>> compileActions(Linker& linker, std::span<const Item<ActionBase>> written) {
    std::vector<std::shared_ptr<const Action>> actions;
    for (const Item<ActionBase>& action : written) actions.push_back(compileItem(action, linker));
    return actions;
}

MachinePlan compileMachine(Linker& linker, const StateMachine& written) {
    MachinePlan machine{.column = linker.column<StateRecord>("state", {}, Reset::AtBirth, migrateState)};
    for (const State& state : written.states)
        machine.states.push_back(
            {state.id, keyOf(state.id), compileActions(linker, state.onEnter), compileActions(linker, state.onExit)});
    // A take says which state is next, so conditions matter only for what they tell actions.
    if (linker.flock().replay && !written.hasActions()) return machine;
    for (const Transition& transition : written.transitions) {
        const std::optional<std::size_t> to = written.find(transition.to);
        if (!to || transition.hasUnknownCondition) continue;
        const std::size_t position = machine.transitions.size();
        TransitionPlan& added = machine.transitions.emplace_back(
            TransitionPlan{*to, std::size_t(&transition - written.transitions.data())});
        for (const Item<ConditionBase>& condition : transition.when) {
            linker.conditionPosition = {position, added.conditions.size() + 1};
            added.conditions.push_back(compileItem(condition, linker));
            if (const std::string event = condition.textOf(TextKind::Event); !event.empty() && !condition->isNegated)
                added.events.push_back(keyOf(event));
        }
        for (std::size_t state = 0; state < machine.states.size() && !transition.muted; ++state)
            if (transition.leaves(written.states[state])) machine.states[state].transitions.push_back(position);
    }

    return machine;
}

/// These come first, since any field may name one.
void addValueColumns(Linker& linker, MindPlan& mind) {
    const Components& has = *linker.entity().components;
    for (const Counter& counter : has.stateMachine ? has.stateMachine->counters : std::span<const Counter>())
        mind.values.push_back({counter.id, linker.column("counter " + counter.id, counter.start.least)});
    for (const Rule& rule : has.rules ? has.rules->rules : std::span<const Rule>())
        if (!rule.fact.empty() && !mind.find(rule.fact))
            mind.values.push_back({rule.fact, linker.column<double>("fact " + rule.fact)});
}

void compileCounters(Linker& linker, const StateMachine& machine, MindPlan& mind) {
    for (const Counter& counter : machine.counters) {
        const Bindings own = linker.bindingsOf(&counter);
        mind.counters.push_back({mind.values[mind.counters.size()].column,
                                 linker.random("counter " + (counter.seedId.empty() ? counter.id : counter.seedId)),
                                 own.copyOf("min"), own.copyOf("max"),
                                 bindingsByState(linker, &State::rates, "rates", counter.id, own.copyOf("rate"))});
    }
}

void compileMemories(Linker& linker, const StateMachine& machine, MindPlan& mind) {
    for (const Memory& memory : machine.memories)
        mind.memories.push_back({linker.column<Recollection>("memory " + memory.id, {}, Reset::AtBirth, migrateMemory),
                                 linker.targetIfAny(memory.sees), linker.bindingsOf(&memory)});
}

void compileRules(Linker& linker, const Rules& written, MindPlan& mind) {
    std::size_t terms = 0;
    for (const Rule& rule : written.rules) {
        if (rule.fact.empty() || rule.muted || rule.hasUnknownTerm) continue;
        RulePlan& added = mind.rules.emplace_back(RulePlan{std::size_t(&rule - written.rules.data()),
                                                           known(mind.find(rule.fact)),
                                                           linker.bindingsOf(&rule).copyOf("grade"),
                                                           {},
                                                           terms});
        for (const Item<TermBase>& term : rule.when) added.terms.push_back(compileItem(term, linker));
        terms += added.terms.size();
    }
}

std::vector<LimitBindings> compileLimits(Linker& linker) {
    const Components& has = *linker.entity().components;
    const Bindings usual = has.agent ? linker.bindingsOf(&*has.agent) : Bindings();
    // Keys may be all that gives a state a limit.
    const std::span<const State> keyed = statesOf(linker.plan().start.entity(linker.flock().entity));
    std::vector<LimitBindings> byState;
    bool hasAny = false;
    for (const State& state : statesOf(linker.entity())) {
        const Bindings own = linker.bindingsOf(&state);
        const auto limit = [&](std::optional<float> State::* member, std::string_view key) {
            std::optional<Binding> binding = (keyed[byState.size()].*member ? own : usual).copyOf(key);
            hasAny |= binding.has_value();
            return binding;
        };
        byState.push_back({limit(&State::minSpeed, "minSpeed"), limit(&State::maxSpeed, "maxSpeed"),
                           limit(&State::maxAcceleration, "maxAcceleration"),
                           limit(&State::maxTurnRate, "maxTurnRate")});
    }
    return hasAny ? byState : std::vector<LimitBindings>();
}

}  // namespace

std::vector<std::optional<Binding>> bindingsByState(Linker& linker, NamedNumbers State::* numbers, std::string_view key,
                                                    const std::string& id, const std::optional<Binding>& usual) {
    const std::span<const State> keyed = statesOf(linker.plan().start.entity(linker.flock().entity));
    std::vector<std::optional<Binding>> byState;
    for (const State& state : statesOf(linker.entity()))
        byState.push_back((keyed[byState.size()].*numbers).contains(id) ? linker.bindingsOf(&state).copyOf(key, id)
                                                                        : usual);
    return byState;
}

void compileChecks(Linker& linker, FlockPlan& flock) {
    const std::optional<Checks>& checks = linker.scene().entities[flock.entity]->checks;
    if (!checks) return;
    linker.beginFlock(flock);
    for (const Check& check : checks->checks) {
        CheckPlan& added = flock.checks.emplace_back();
        for (const Item<ConditionBase>& condition : check.muted ? std::span<const Item<ConditionBase>>() : check.when) {
            linker.conditionPosition = {std::size_t(keyOf(check.id)), added.conditions.size() + 1};
            added.conditions.push_back(compileItem(condition, linker));
        }
    }
}

void compileMind(Linker& linker, FlockPlan& flock) {
    const Components& has = *linker.entity().components;
    if (!has.hasMind()) return;
    addValueColumns(linker, flock.mind);
    if (has.stateMachine) {
        compileCounters(linker, *has.stateMachine, flock.mind);
        compileMemories(linker, *has.stateMachine, flock.mind);
    }
    if (has.rules) compileRules(linker, *has.rules, flock.mind);
    if (has.stateMachine && !has.stateMachine->states.empty())
        flock.machine = compileMachine(linker, *has.stateMachine);
    flock.mind.targetIndexes = linker.takeTargetIndexes();
    flock.ownLimits = compileLimits(linker);
}

}  // namespace covey
