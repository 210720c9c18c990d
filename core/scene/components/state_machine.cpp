#include "core/scene/components/state_machine.h"

#include <fmt/format.h>

#include "core/scene/components/module_fields.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

std::optional<Conflict> findCounterConflict(const Counter& counter) {
    if (!counter.min || !counter.max || *counter.min <= *counter.max) return std::nullopt;
    return Conflict{"min", fmt::format("min, {}, is above max, {}; lower min or raise max", *counter.min, *counter.max),
                    "max"};
}

std::optional<Conflict> findOverrideConflict(const State& state) {
    if (!state.minSpeed || !state.maxSpeed || *state.minSpeed <= *state.maxSpeed) return std::nullopt;
    return Conflict{"minSpeed",
                    fmt::format("minSpeed, {}, is above maxSpeed, {}; lower the one or raise the other",
                                *state.minSpeed, *state.maxSpeed),
                    "maxSpeed"};
}

}  // namespace

std::optional<std::size_t> StateMachine::find(std::string_view id) const {
    const auto found = std::ranges::find(states, id, &State::id);
    return found == states.end() ? std::nullopt : std::optional(std::size_t(found - states.begin()));
}

bool Transition::leaves(const State& state) const {
    return std::ranges::any_of(from.names, [&](std::string_view name) {
        const bool isInGroup = name.starts_with('#') && std::ranges::count(state.groups, name.substr(1)) > 0;
        return name == anyState || isInGroup ? state.id != to : name == state.id;
    });
}

const TypeDescriptor& State::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<State> fields("state", "State", "A way to behave. What it overrides holds until it is left.");
        fields.takeNames(Names::PerMember);
        fields.check(findOverrideConflict);
        fields.add(&State::id, "id", "Name", "What transitions and exports call it.").names(TextKind::Id);
        fields
            .add(&State::groups, "groups", "Groups", "Words by which a transition can leave several states, as #group.")
            .names(TextKind::Id);
        fields.group("Goal weights");
        fields
            .add(&State::weights, "weights", "Weight", "The weight that a goal has in this state, in place of its own.")
            .limits(-1e6, 1e6)
            .slider(0, 5)
            .noneMeans("Its own")
            .keyedBy(TextKind::Goal);
        fields.group("Counter rates");
        fields.add(&State::rates, "rates", "Rate", "The rate that a counter has in this state, in place of its own.")
            .slider(-2, 2)
            .noneMeans("The counter's")
            .keyedBy(TextKind::Counter);
        fields.group("Limits");
        const auto limit = [&](std::optional<float> State::* member, std::string_view key, std::string_view label) {
            return fields.add(member, key, label, "Overrides the agent's in this state.")
                .limits(0)
                .noneMeans("The agent's");
        };
        limit(&State::minSpeed, "minSpeed", "Min speed").unit("m/s").slider(0, 30);
        limit(&State::maxSpeed, "maxSpeed", "Max speed").unit("m/s").slider(0, 30);
        limit(&State::maxAcceleration, "maxAcceleration", "Acceleration").unit("m/s²").slider(0, 60);
        limit(&State::maxTurnRate, "maxTurnRate", "Turn rate").unit("°/s").slider(0, 720);
        fields.foldedGroup("Model");
        fields.add(&State::clip, "clip", "Clip", "The animation that its model plays in this state.")
            .names(TextKind::Clip)
            .noneMeans("The appearance's");
        fields
            .add(&State::clipSpeed, "clipSpeed", "Clip speed",
                 "The speed at which that clip plays as it was made. With none, a walk or a run keeps "
                 "its feet to the ground.")
            .unit("m/s")
            .limits(0.001)
            .slider(0.1, 15)
            .perMember(false)
            .noneMeans("Any");
        fields.group("On entering");
        fields.list(&State::onEnter, actionKinds(), "onEnter", "Actions", "What it does as it enters, in order.")
            .itemName("action");
        fields.group("On leaving");
        fields.list(&State::onExit, actionKinds(), "onExit", "Actions", "What it does as it leaves, in order.")
            .itemName("action");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Transition::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Transition> fields("transition", "Transition",
                                             "A change of state. In each tick a member takes the first that holds.");
        fields.titleBy({"from", "to"});
        fields
            .add(&Transition::id, "id", "Id",
                 "Names it in field paths. If all have one, an entity can override one of its template's by itself.")
            .names(TextKind::Id)
            .noneMeans("None");
        fields
            .add(&Transition::from, "from", "From",
                 "The states that it leaves. A #group, and * for all, leave out the one that it leads to.")
            .names(TextKind::StateOrAny);
        fields.add(&Transition::to, "to", "To", "The state that it enters.").names(TextKind::State);
        fields.add(&Transition::muted, "muted", "Muted", "Turns it off.").mutesItem();
        fields
            .list(&Transition::when, conditionKinds(), "when", "Conditions",
                  "All of these must hold. With none, it is taken at once.")
            .itemName("condition");
        fields.noteUnknownItemsIn(&Transition::hasUnknownCondition);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Counter::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Counter> fields("counter", "Counter",
                                          "A number that each member keeps for itself, such as its health.");
        fields.takeNames(Names::PerMember);
        fields.check(findCounterConflict);
        fields.add(&Counter::id, "id", "Name", "What actions and conditions call it, and numbers as $name.")
            .names(TextKind::Id);
        fields.add(&Counter::start, "start", "Start", "Its value at birth. From a range, each member draws its own.")
            .slider(0, 10)
            .effect(Effect::Restart)
            .perMember(false);
        fields.add(&Counter::rate, "rate", "Rate", "What is added in each second, unless the state has a rate for it.")
            .unit("/s")
            .slider(-2, 2);
        fields.add(&Counter::min, "min", "Min", "It never goes lower.").slider(0, 10).noneMeans("No limit");
        fields.add(&Counter::max, "max", "Max", "It never goes higher.").slider(0, 10).noneMeans("No limit");
        fields.foldedGroup("Random numbers");
        fields.add(&Counter::seedId, "seedId", "Seed id", "The id from which the members' starts are drawn.")
            .names(TextKind::Id)
            .noneMeans("Its id")
            .effect(Effect::Restart);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Memory::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Memory> fields(
            "memory", "Memory",
            "A place or another member that each member keeps in mind. A target can be it, as @id.");
        fields.takeNames(Names::PerMember);
        fields.add(&Memory::id, "id", "Name", "What actions and conditions call it, and targets as @id.")
            .names(TextKind::Id);
        fields.add(&Memory::sees, "sees", "Last seen", "Whenever this target is in view, it remembers the place.")
            .names(TextKind::Target)
            .noneMeans("Nothing: actions set it");
        fields.add(&Memory::distance, "distance", "Distance", "How far it sees that target.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        addViewAngle(fields, &Memory::viewAngle, "The whole cone ahead in which it sees that target.");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& StateMachine::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<StateMachine> fields("stateMachine", "State machine",
                                               "Gives each member states, counters and memories. It needs no agent.");
        fields.group("States");
        fields
            .list(&StateMachine::states, "states", "States", "The states, each with an id. Members start in the first.")
            .itemName("state");
        fields.group("Transitions");
        fields
            .list(&StateMachine::transitions, "transitions", "Transitions",
                  "The changes of state, in the order in which they are tried.")
            .itemName("transition");
        fields.group("Counters");
        fields.list(&StateMachine::counters, "counters", "Counters", "The counters, each with an id.")
            .itemName("counter");
        fields.group("Memories");
        fields.list(&StateMachine::memories, "memories", "Memories", "The memories, each with an id.")
            .itemName("memory");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
