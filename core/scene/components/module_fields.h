// What the fields of goals, conditions, actions and terms share. Each module's header of fields includes this one
// alone, because the scene's library compiles that header too, and knows nothing of the simulation.

#pragma once

#include <optional>

#include "core/scene/components/behavior.h"
#include "core/scene/components/rules.h"
#include "core/scene/components/state_machine.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {

// A module's `compile` takes the first, and returns one of the others, or null if it could never do anything.
class Linker;
class Goal;
class Condition;
class Action;
class Term;

/// A goal that goes by where a target is.
struct TargetGoal : GoalBase {
    std::string target;
    std::optional<float> range;
};

/// A goal that comes to rest at a target.
struct ArrivalGoal : TargetGoal {
    float stopDistance = 0;
    std::optional<float> speed;
};

template <class Kind>
DescriptorBuilder<Kind> goalFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = DescriptorBuilder<Kind>::kind(type, label, help);
    fields.add(&GoalBase::id, "id", "Id", "Names the goal in field paths and overrides.").names(TextKind::Id);
    fields.add(&GoalBase::name, "name", "Name", "The goal's name in the editor. If empty, its type is shown.")
        .noneMeans("Same as type")
        .effect(Effect::Visual);
    fields.add(&GoalBase::weight, "weight", "Weight", "How much this goal counts against the others. 0 turns it off.")
        .limits(-1e6, 1e6)
        .slider(0, 5)
        .headsItem();
    fields.add(&GoalBase::muted, "muted", "Muted", "Turns the goal off in every state, and keeps its weights.")
        .mutesItem();
    return fields;
}

template <class Kind>
DescriptorBuilder<Kind> targetGoalFields(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields
        .add(&TargetGoal::target, "target", "Target",
             "An entity, a #tag or a @memory. If it has many members, the nearest is used.")
        .names(TextKind::Target)
        .takesMemory();
    fields.add(&TargetGoal::range, "range", "Range", "Targets farther away than this are ignored.")
        .unit("m")
        .limits(0)
        .slider(0, 30)
        .noneMeans("No limit");
    return fields;
}

template <class Kind>
DescriptorBuilder<Kind> arrivalFields(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    fields
        .add(&ArrivalGoal::stopDistance, "stopDistance", "Stop distance",
             "How far from the target the agent comes to rest.")
        .unit("m")
        .limits(0)
        .slider(0, 10);
    fields.add(&ArrivalGoal::speed, "speed", "Speed", "The speed on the way to the target.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .noneMeans("Max speed");
    return fields;
}

template <class Kind, class Base>
FieldOptions addLookAhead(DescriptorBuilder<Kind>& fields, float Base::* member, std::string_view help) {
    return fields.add(member, "lookAhead", "Look ahead", help).unit("s").limits(0, 1000).slider(0, 3);
}

/// For a goal that goes by a target if it has one, and otherwise by what `noneLabel` says.
template <class Kind>
void addCenter(DescriptorBuilder<Kind>& fields, std::string Kind::* member, std::string_view noneLabel) {
    fields
        .add(member, "target", "Center", "An entity, a #tag or a @memory. If it has many members, the nearest is used.")
        .names(TextKind::Target)
        .takesMemory()
        .noneMeans(noneLabel);
}

template <class Kind, class Base>
void addViewAngle(DescriptorBuilder<Kind>& fields, float Base::* member,
                  std::string_view help = "The full angle of the view cone.") {
    fields.add(member, "viewAngle", "View angle", help).unit("°").limits(0, 360).slider(0, 360);
}

template <class Kind>
DescriptorBuilder<Kind> speedGoalFields(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.add(&Kind::speed, "speed", "Speed", "The speed that the agent tries to keep.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30);
    return fields;
}

namespace when {

struct AboutTarget : ConditionBase {
    std::string target;
};

struct AboutDistance : AboutTarget {
    float distance = 3;
};

/// A condition that compares a number with its `value`.
struct Comparing : ConditionBase {
    enum class Comparison : std::uint8_t { AtMost, Below, Equal, Above, AtLeast };
    Comparison is = Comparison::AtMost;
    double value = 0;
};

}  // namespace when

template <class Kind>
FieldOptions addTarget(
    DescriptorBuilder<Kind>& fields,
    std::string_view help = "An entity, a #tag or a @memory. If it has many members, the nearest is used.") {
    return fields.add(&when::AboutTarget::target, "target", "Target", help).names(TextKind::Target).takesMemory();
}

template <class Kind>
DescriptorBuilder<Kind> distanceFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = DescriptorBuilder<Kind>::kind(type, label, help);
    addTarget(fields);
    fields
        .add(&when::AboutDistance::distance, "distance", "Distance",
             "The distance from this member's center to the target's.")
        .unit("m")
        .limits(0)
        .slider(0, 20)
        .headsItem();
    return fields;
}

template <class Kind>
TypeDescriptor negatable(DescriptorBuilder<Kind> fields) {
    fields.add(&ConditionBase::isNegated, "not", "Not", "Inverts the condition.");
    fields.titleBy({"not"});
    return fields.finish();
}

template <class Kind>
TypeDescriptor comparing(DescriptorBuilder<Kind> fields) {
    fields.choice(&when::Comparing::is, "is", "Comparison", "How the number is compared with Value.",
                  {{"atMost", "At most"},
                   {"below", "Below"},
                   {"equal", "Equal to"},
                   {"above", "Above"},
                   {"atLeast", "At least"}});
    fields.add(&when::Comparing::value, "value", "Value", "The number to compare with.").slider(0, 10);
    return negatable(fields);
}

/// Ends the fields of a term with its ramp. `most` is the largest measure that is in common use.
template <class Kind>
TypeDescriptor withRamp(DescriptorBuilder<Kind> fields, std::string_view unit, double most) {
    fields.add(&TermBase::from, "from", "False at", "At this measured value, the term is fully false (0).")
        .unit(unit)
        .slider(0, most);
    fields.add(&TermBase::to, "to", "True at", "At this measured value, the term is fully true (1).")
        .unit(unit)
        .slider(0, most);
    fields.add(&TermBase::isNegated, "not", "Not", "Inverts the term.");
    fields.titleBy({"not"});
    fields.check([](const Kind& term) -> std::optional<Conflict> {
        if (term.from != term.to) return std::nullopt;
        return Conflict{"to", "from and to are equal, so the term has no ramp; move one of them", "from"};
    });
    return fields.finish();
}

}  // namespace covey
