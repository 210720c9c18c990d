#include "core/sim/states/decide.h"

#include <fmt/format.h>

#include <numeric>

#include "core/scene/components/module_fields.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/explanation.h"

namespace covey {

namespace {

const StateMachine& fieldsOfMachine(const Batch& batch) { return known((*batch.entity)->stateMachine); }

void applyActions(Batch& batch, std::span<const std::shared_ptr<const Action>> actions,
                  std::span<const Item<ActionBase>> fields, Decision& decision) {
    for (std::size_t at = 0; at < actions.size(); ++at) {
        if (!actions[at]) continue;
        batch.take(fields[at].record(), actions[at]->bindings);
        actions[at]->apply(batch, decision);
    }
}

void enterState(Batch& batch, const StateRecord& record, Decision& decision) {
    const MachinePlan& machine = known(batch.plan->machine);
    batch.attribute(machine.column, decision.member) = record;
    applyActions(batch, machine.states[record.state].onEnter, fieldsOfMachine(batch).states[record.state].onEnter,
                 decision);
}

void takeTransition(Batch& batch, const TransitionPlan& transition, Decision& decision) {
    const MachinePlan& machine = known(batch.plan->machine);
    const std::size_t from = batch.state(decision.member);
    for (const std::uint64_t event : transition.events) {
        batch.commands->heeded.emplace_back(batch.id(decision.member), event);
        if (const std::optional<Column<double>> value = batch.plan->mind.eventValue)
            batch.attribute(*value, decision.member) =
                batch.context->mailbox().find(event, batch.id(decision.member), batch.position(decision.member))->value;
    }
    applyActions(batch, machine.states[from].onExit, fieldsOfMachine(batch).states[from].onExit, decision);
    batch.report(decision.member, "enter", machine.states[transition.to].id);
    enterState(batch,
               {std::uint32_t(transition.to), 0, StateRecord::Entry::ByTransition, std::uint32_t(transition.position)},
               decision);
}

/// Goes to a state by none of the machine's transitions.
void jumpToState(Batch& batch, std::size_t state, Decision& decision) {
    decision.other.reset();
    takeTransition(batch, {.to = state, .position = fieldsOfMachine(batch).transitions.size()}, decision);
}

/// The state that a game has told the member to enter, unless an edit has removed that.
std::optional<std::size_t> orderedState(const Batch& batch, std::size_t member) {
    const std::vector<StatePlan>& states = known(batch.plan->machine).states;
    for (const MemberOverride& order : overridesOf(batch.flock->stateOrders, batch.index(member)))
        if (const auto state = std::ranges::find(states, order.name, &StatePlan::key); state != states.end())
            return std::size_t(state - states.begin());
    return std::nullopt;
}

/// A member that is replayed enters the state that its take has. `chosen` is the transition that it would take by
/// itself, if any, which tells its actions of the other member.
void followTake(Batch& batch, const TransitionPlan* chosen, Decision& decision) {
    const std::size_t recorded = known(batch.plan->replay).stateOf(batch.rows[batch.first + decision.member]);
    if (chosen && chosen->to == recorded) {
        takeTransition(batch, *chosen, decision);
    } else if (recorded != batch.state(decision.member)) {
        jumpToState(batch, recorded, decision);
    }
}

bool mayAllHold(Batch& batch, std::span<const std::shared_ptr<const Condition>> conditions,
                std::span<const Item<ConditionBase>> fields) {
    for (std::size_t at = 0; at < conditions.size(); ++at) {
        batch.take(fields[at].record(), conditions[at]->bindings);
        if (!fields[at]->isNegated && !conditions[at]->mayHold(batch)) return false;
    }
    return true;
}

/// Tests every condition of every way out on a batch of one.
void explainExits(Batch& batch, const StatePlan& state) {
    for (const std::size_t position : state.transitions) {
        const TransitionPlan& transition = known(batch.plan->machine).transitions[position];
        Explanation::Exit& exit = batch.explanation->exits.emplace_back(Explanation::Exit{transition.position, true});
        for (std::size_t at = 0; at < transition.conditions.size(); ++at) {
            const Item<ConditionBase>& fields = fieldsOfMachine(batch).transitions[transition.position].when[at];
            const Condition& condition = *transition.conditions[at];
            batch.take(fields.record(), condition.bindings);
            Candidate candidate;
            condition.test(batch, {&candidate, 1});
            exit.conditions.push_back({candidate.holds != fields->isNegated, condition.explain(batch, candidate)});
            exit.holds &= exit.conditions.back().holds;
        }
    }
}

}  // namespace

std::string explainDistance(const Batch& batch, std::optional<std::size_t> targetIndex, std::size_t member) {
    Candidate candidate{member};
    const std::optional<QueryHit> nearest = findOther(batch, targetIndex, candidate);
    if (!nearest) return "there is no such target now";
    return fmt::format("{} is {:.2f} m away", nameOf(batch.context->world(), nearest->id),
                       glm::distance(nearest->position, batch.position(member)));
}

std::string inWords(double number) { return fmt::format("{}", std::round(number * 1000) / 1000 + 0.0); }

bool compares(double number, const when::Comparing& condition) {
    using enum when::Comparing::Comparison;
    // Rounding is slow, and matters only near the value.
    double excess = number - condition.value;
    if (std::abs(excess) < 2e-9) excess = toNineDecimals(number) - toNineDecimals(condition.value);
    if (excess == 0) return condition.is != Below && condition.is != Above;
    return excess < 0 ? condition.is == Below || condition.is == AtMost
                      : condition.is == Above || condition.is == AtLeast;
}

void keepThoseWhoMeet(Batch& batch, std::span<const std::shared_ptr<const Condition>> conditions,
                      std::span<const Item<ConditionBase>> fields, std::vector<Candidate>& candidates) {
    for (std::size_t at = 0; at < conditions.size() && !candidates.empty(); ++at) {
        batch.take(fields[at].record(), conditions[at]->bindings);
        conditions[at]->test(batch, candidates);
        std::erase_if(candidates,
                      [isNegated = fields[at]->isNegated](const Candidate& one) { return one.holds == isNegated; });
        for (Candidate& one : candidates)
            if (const std::optional<Other> found = std::exchange(one.found, std::nullopt); !one.other)
                one.other = found;
    }
}

void Decider::run(Batch batch) {
    const MachinePlan& machine = known(batch.plan->machine);
    const std::span records(&batch.attribute(machine.column, 0), batch.count);
    const auto isNewborn = [](const StateRecord& record) { return record.entry == StateRecord::Entry::Pending; };
    choices_.reserve(batchSize);
    undecided_.reserve(batchSize);
    candidates_.reserve(batchSize);
    choices_.resize(batch.count);
    for (Choice& choice : choices_) choice.transition = nullptr;

    if (const std::optional<Column<std::int32_t>> blink = batch.plan->columns.blink)
        for (std::int32_t& left : std::span(&batch.attribute(*blink, 0), batch.count)) left = std::max(left - 1, 0);

    // A counting sort by state.
    ends_.assign(machine.states.size() + 1, 0);
    for (StateRecord& record : records) {
        if (isNewborn(record)) continue;
        record.ticks = std::min(record.ticks, INT32_MAX - 1) + 1;
        ++ends_[record.state + 1];
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    byState_.resize(batchSize);
    for (std::size_t member = 0; member < batch.count; ++member)
        if (!isNewborn(records[member])) byState_[ends_[records[member].state]++] = member;
    for (std::size_t state = 0, first = 0; state < machine.states.size(); first = ends_[state++]) {
        undecided_.assign(byState_.begin() + std::ptrdiff_t(first), byState_.begin() + std::ptrdiff_t(ends_[state]));
        choose(batch, machine.states[state]);
    }

    const bool hasOrders = !batch.flock->stateOrders.empty();
    for (std::size_t member = 0; member < batch.count; ++member) {
        const std::optional<std::size_t> ordered = hasOrders ? orderedState(batch, member) : std::nullopt;
        if (!choices_[member].transition && !isNewborn(records[member]) && !batch.rows && !ordered) continue;
        Decision decision{member};
        // Its first state's actions come before its conditions.
        if (isNewborn(records[member])) {
            enterState(batch, {records[member].state, 0, StateRecord::Entry::AtBirth}, decision);
            undecided_.assign(decision.isLeaving ? 0 : 1, member);
            choose(batch, machine.states[records[member].state]);
        }
        decision.other = choices_[member].other;
        if (batch.rows)
            followTake(batch, choices_[member].transition, decision);
        else if (ordered && !decision.isLeaving)
            jumpToState(batch, *ordered, decision);
        else if (const TransitionPlan* transition = choices_[member].transition)
            takeTransition(batch, *transition, decision);
    }
}

void Decider::choose(Batch& batch, const StatePlan& state) {
    if (batch.explanation && !undecided_.empty()) explainExits(batch, state);
    for (const std::size_t position : state.transitions) {
        if (undecided_.empty()) return;
        const TransitionPlan& transition = known(batch.plan->machine).transitions[position];
        const std::span<const Item<ConditionBase>> fields =
            fieldsOfMachine(batch).transitions[transition.position].when;
        if (undecided_.size() > maxLanes && !mayAllHold(batch, transition.conditions, fields)) continue;
        candidates_.clear();
        for (const std::size_t member : undecided_) candidates_.emplace_back().member = member;
        keepThoseWhoMeet(batch, transition.conditions, fields, candidates_);
        if (candidates_.empty()) continue;
        for (const Candidate& one : candidates_) choices_[one.member] = {&transition, one.other};
        std::erase_if(undecided_, [&](std::size_t member) { return choices_[member].transition != nullptr; });
    }
}

}  // namespace covey
