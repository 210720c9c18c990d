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
        DescriptorBuilder<State> fields("state", "State",
                                        "A way to behave. Its overrides apply while a member is in this state.");
        fields.takeNames(Names::PerMember);
        fields.check(findOverrideConflict);
        fields.add(&State::id, "id", "Name", "The state's name in transitions and exports.").names(TextKind::Id);
        fields
            .add(&State::groups, "groups", "Groups",
                 "Group names for this state. A transition from #group leaves any state in that group.")
            .names(TextKind::Id);
        fields.group("Goal weights");
        fields
            .add(&State::weights, "weights", "Weight",
                 "The goal's weight in this state. If empty, its weight under Behavior applies.")
            .limits(-1e6, 1e6)
            .slider(0, 5)
            .noneMeans("Same as goal")
            .keyedBy(TextKind::Goal);
        fields.group("Counter rates");
        fields
            .add(&State::rates, "rates", "Rate", "The counter's rate in this state. If empty, its usual rate applies.")
            .slider(-2, 2)
            .noneMeans("Same as counter")
            .keyedBy(TextKind::Counter);
        fields.group("Limits");
        const auto limit = [&](std::optional<float> State::* member, std::string_view key, std::string_view label) {
            return fields.add(member, key, label, "Replaces the agent's limit in this state.")
                .limits(0)
                .noneMeans("Same as agent");
        };
        limit(&State::minSpeed, "minSpeed", "Min speed").unit("m/s").slider(0, 30);
        limit(&State::maxSpeed, "maxSpeed", "Max speed").unit("m/s").slider(0, 30);
        limit(&State::maxAcceleration, "maxAcceleration", "Max acceleration").unit("m/s²").slider(0, 60);
        limit(&State::maxTurnRate, "maxTurnRate", "Max turn rate").unit("°/s").slider(0, 720);
        fields.foldedGroup("Model");
        fields.add(&State::clip, "clip", "Animation clip", "The clip that the model plays in this state.")
            .names(TextKind::Clip)
            .noneMeans("Same as appearance");
        fields
            .add(&State::clipSpeed, "clipSpeed", "Clip travel speed",
                 "The agent's speed at which the clip plays at its normal rate. If this and the clip are empty, the "
                 "appearance's speed applies.")
            .unit("m/s")
            .limits(0.001)
            .slider(0.1, 15)
            .perMember(false)
            .noneMeans("Automatic");
        fields.group("On entering");
        fields
            .list(&State::onEnter, actionKinds(), "onEnter", "Actions",
                  "These run in order as a member enters the state.")
            .itemName("action");
        fields.group("On leaving");
        fields
            .list(&State::onExit, actionKinds(), "onExit", "Actions",
                  "These run in order as a member leaves the state.")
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
                 "Names the transition in field paths. If all of a template's have ids, an instance can override just "
                 "one.")
            .names(TextKind::Id)
            .noneMeans("None");
        fields
            .add(
                &Transition::from, "from", "From",
                "The states that the transition leaves: names, a #group, or * for all. Groups and * skip the To state.")
            .names(TextKind::StateOrAny);
        fields.add(&Transition::to, "to", "To", "The state that the transition enters.").names(TextKind::State);
        fields.add(&Transition::muted, "muted", "Muted", "Turns the transition off.").mutesItem();
        fields
            .list(&Transition::when, conditionKinds(), "when", "Conditions",
                  "All of these must be true. With none, the transition is taken at once.")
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
        fields.add(&Counter::id, "id", "Name", "The counter's name. Number fields can use it as $name.")
            .names(TextKind::Id);
        fields
            .add(&Counter::start, "start", "Start value",
                 "The value at birth. With a range, each member gets a random one.")
            .slider(0, 10)
            .effect(Effect::Restart)
            .perMember(false);
        fields.add(&Counter::rate, "rate", "Rate", "This is added each second, unless the state sets another rate.")
            .unit("/s")
            .slider(-2, 2);
        fields.add(&Counter::min, "min", "Min", "The counter never goes below this.")
            .slider(0, 10)
            .noneMeans("No limit");
        fields.add(&Counter::max, "max", "Max", "The counter never goes above this.")
            .slider(0, 10)
            .noneMeans("No limit");
        fields.foldedGroup("Random numbers");
        fields
            .add(&Counter::seedId, "seedId", "Original name",
                 "Random start values are seeded by this name, so a renamed counter can keep them.")
            .names(TextKind::Id)
            .noneMeans("Same as name")
            .effect(Effect::Restart);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Memory::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Memory> fields(
            "memory", "Memory", "Each member remembers a place or another member here. Use it as a target with @name.");
        fields.takeNames(Names::PerMember);
        fields.add(&Memory::id, "id", "Name", "The memory's name. Targets can use it as @name.").names(TextKind::Id);
        fields
            .add(&Memory::sees, "sees", "Watch for",
                 "While this target is in view, the member remembers where it is. If empty, only actions set the "
                 "memory.")
            .names(TextKind::Target)
            .noneMeans("Nothing");
        fields.add(&Memory::distance, "distance", "View distance", "How far away the member can see the target.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        addViewAngle(fields, &Memory::viewAngle, "The full angle of the view cone.");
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
