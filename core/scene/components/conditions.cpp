#include "core/scene/components/conditions.h"

#include "core/schema/table_builder.h"

namespace covey {
namespace {

template <class Kind>
FieldOptions addTarget(TableBuilder<Kind>& fields,
                       std::string_view help = "An entity or a #tag. Of many members, the nearest is taken.") {
    return fields.add(&when::AboutTarget::target, "target", "Target", help).names(TextKind::Target);
}

template <class Kind>
TableBuilder<Kind> distanceFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    addTarget(fields);
    fields.add(&when::AboutDistance::distance, "distance", "Distance", "From its center to the target's.")
        .unit("m")
        .limits(0)
        .slider(0, 20)
        .headsItem();
    return fields;
}

template <class Kind>
TableBuilder<Kind> speedFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    fields.add(&when::AboutSpeed::speed, "speed", "Speed", "The speed that its own is compared with.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .headsItem();
    return fields;
}

template <class Kind>
Table negatable(TableBuilder<Kind> fields) {
    fields.add(&when::Base::isNegated, "not", "Not", "Makes it hold when it otherwise would not.");
    fields.titleBy({"not"});
    return fields.finish();
}

}  // namespace

const Table& when::CloserThan::table() {
    static const Table table =
        negatable(distanceFields<CloserThan>("closerThan", "Closer than", "The target is closer than a distance."));
    return table;
}

const Table& when::FartherThan::table() {
    static const Table table = negatable(
        distanceFields<FartherThan>("fartherThan", "Farther than", "The target is farther than a distance, or gone."));
    return table;
}

const Table& when::InView::table() {
    static const Table table = [] {
        auto fields = distanceFields<InView>(
            "inView", "In view", "One of the target's members is ahead, near enough, and not behind an obstacle.");
        fields.add(&InView::viewAngle, "viewAngle", "View angle", "The whole cone ahead in which it sees.")
            .unit("°")
            .limits(0, 360)
            .slider(0, 360);
        return negatable(fields);
    }();
    return table;
}

const Table& when::Touching::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Touching>::kind(
            "touching", "Touching", "It ran into an obstacle in the last tick, or its body overlaps an agent's.");
        addTarget(fields, "The obstacles or agents that count. With none, any obstacle.")
            .noneMeans("Any obstacle")
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

const Table& when::TargetState::table() {
    static const Table table = [] {
        auto fields = TableBuilder<TargetState>::kind("targetState", "Target's state", "The target is in a state.");
        addTarget(fields);
        fields.add(&TargetState::state, "state", "State", "The state that the target is in.")
            .names(TextKind::AnyonesState)
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

const Table& when::Inside::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Inside>::kind(
            "inside", "Inside", "Its center, or that of one of a target's members, is inside a volume.");
        fields.add(&Inside::volume, "volume", "Volume", "The entity whose volume is meant.")
            .names(TextKind::Volume)
            .headsItem();
        addTarget(fields, "Who has to be inside. With none, itself.").noneMeans("Itself");
        return negatable(fields);
    }();
    return table;
}

const Table& when::TimeInState::table() {
    static const Table table = [] {
        auto fields =
            TableBuilder<TimeInState>::kind("timeInState", "Time in state", "It has been in its state for this long.");
        fields.add(&TimeInState::seconds, "seconds", "Time", "The least time since it entered.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 10)
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

const Table& when::Chance::table() {
    static const Table table = [] {
        auto fields =
            TableBuilder<Chance>::kind("chance", "Chance", "Holds now and then, at random, for each member apart.");
        fields.add(&Chance::perSecond, "perSecond", "Chance", "How often it holds, on average, at any tick rate.")
            .unit("/s")
            .limits(0)
            .slider(0, 2)
            .headsItem();
        return negatable(fields);
    }();
    return table;
}

const Table& when::FasterThan::table() {
    static const Table table =
        negatable(speedFields<FasterThan>("fasterThan", "Faster than", "It goes faster than a speed."));
    return table;
}

const Table& when::SlowerThan::table() {
    static const Table table =
        negatable(speedFields<SlowerThan>("slowerThan", "Slower than", "It goes slower than a speed."));
    return table;
}

const Table& when::Event::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Event>::kind("event", "Event", "An event was sent to it in the last tick.");
        fields.add(&Event::event, "event", "Event", "The name of the event.").names(TextKind::Event).headsItem();
        return negatable(fields);
    }();
    return table;
}

const Table& when::Input::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Input>::kind("input", "Input",
                                                "The user works a button: of its own controller, or else of any.");
        fields.add(&Input::button, "button", "Button", "The name of a controller's button.")
            .names(TextKind::Button)
            .headsItem();
        fields.choice(&Input::is, "is", "Is",
                      "Pressed holds once for each press. Held holds for as long as it is down.",
                      {{"pressed", "Pressed"}, {"held", "Held"}});
        return negatable(fields);
    }();
    return table;
}

const Table& when::Counter::table() {
    static const Table table = [] {
        auto fields =
            TableBuilder<Counter>::kind("counter", "Counter", "One of its counters compares so with a number.");
        fields.add(&Counter::counter, "counter", "Counter", "Which of its counters.")
            .names(TextKind::Counter)
            .headsItem();
        fields.choice(&Counter::is, "is", "Is", "How the counter stands to the value.",
                      {{"atMost", "At most"},
                       {"below", "Below"},
                       {"equal", "Equal to"},
                       {"above", "Above"},
                       {"atLeast", "At least"}});
        fields.add(&Counter::value, "value", "Value", "The number that it is compared with.").slider(0, 10);
        return negatable(fields);
    }();
    return table;
}

}  // namespace covey
