#include "core/scene/components/actions.h"

#include <fmt/format.h>
#include "core/schema/table_builder.h"

namespace covey {
namespace {

std::optional<Conflict> findReservedEvent(const act::Send& send) {
    if (std::ranges::find(builtInEvents, send.event) == builtInEvents.end()) return std::nullopt;
    return Conflict{"event",
                    fmt::format("the events table has its own use for \"{}\"; choose another name", send.event)};
}

template <class Kind>
Table counterTable(std::string_view type, std::string_view label, std::string_view help, std::string_view valueHelp) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    fields.add(&act::CounterChange::counter, "counter", "Counter", "Which of its counters.").names(TextKind::Counter);
    fields.add(&act::CounterChange::value, "value", "Value", valueHelp).slider(-10, 10).headsItem();
    return fields.finish();
}

}  // namespace

const Table& act::Send::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Send>::kind("send", "Send event", "Sends an event, which arrives in the next tick.");
        fields.check(findReservedEvent);
        fields.add(&Send::event, "event", "Event", "The name that listeners know it by.")
            .names(TextKind::Event)
            .headsItem();
        fields.choice(
            &Send::to, "to", "To",
            "The other is the member that met the transition's condition. A radius and everyone leave the sender out.",
            {{"self", "Itself"}, {"other", "The other"}, {"radius", "In radius"}, {"everyone", "Everyone"}});
        fields.add(&Send::radius, "radius", "Radius", "Agents closer than this get it.")
            .unit("m")
            .limits(0)
            .slider(0, 20)
            .shownWhen("to", {"radius"});
        return fields.finish();
    }();
    return table;
}

const Table& act::Burst::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Burst>::kind("burst", "Burst", "Makes an emitter give off many particles at once.");
        fields
            .add(&Burst::emitter, "emitter", "Emitter",
                 "One that rides on it bursts from this member. With none, its own.")
            .names(TextKind::Emitter)
            .noneMeans("Its own");
        fields.add(&Burst::count, "count", "Count", "How many particles.").limits(0, 1e6).slider(1, 300).headsItem();
        return fields.finish();
    }();
    return table;
}

const Table& act::PlayNote::table() {
    static const Table table = [] {
        auto fields = TableBuilder<PlayNote>::kind("playNote", "Play note", "Plays a note where this member is.");
        fields.add(&PlayNote::sound, "sound", "Sound", "Whose instrument plays it. With none, its own.")
            .names(TextKind::Sound)
            .noneMeans("Its own");
        fields.add(&PlayNote::note, "note", "Note", "As MIDI counts keys: 60 is middle C.")
            .limits(0, 127)
            .slider(0, 127)
            .headsItem();
        fields.add(&PlayNote::velocity, "velocity", "Velocity", "How hard it is played.").limits(1, 127).slider(1, 127);
        fields.add(&PlayNote::seconds, "seconds", "Length", "How long the key stays down.")
            .unit("s")
            .limits(0.01, 600)
            .slider(0.05, 4);
        return fields.finish();
    }();
    return table;
}

const Table& act::Switch::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Switch>::kind("switch", "Switch",
                                                 "Turns a component on or off for this member. All start on.");
        fields
            .choice(&Switch::component, "component", "Component", "What is switched.",
                    {{"emitter", "Emitter"},
                     {"appearance", "Appearance"},
                     {"behavior", "Behavior"},
                     {"controller", "Controller"},
                     {"obstacle", "Obstacle"},
                     {"light", "Light"}})
            .headsItem();
        fields.add(&Switch::on, "on", "On", "Whether it is on from now.");
        fields.add(&Switch::entity, "entity", "Of", "A child that rides on it. With none, itself.")
            .names(TextKind::Entity)
            .noneMeans("Itself");
        return fields.finish();
    }();
    return table;
}

const Table& act::SetCounter::table() {
    static const Table table =
        counterTable<SetCounter>("setCounter", "Set counter", "Sets one of its counters.", "The counter's new value.");
    return table;
}

const Table& act::AddToCounter::table() {
    static const Table table = counterTable<AddToCounter>(
        "addToCounter", "Add to counter", "Adds to one of its counters.", "What is added; below 0, taken away.");
    return table;
}

const Table& act::Push::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Push>::kind(
            "push", "Push away", "Throws it away from a target. Until it lands, its goals and limits do not act.");
        fields
            .add(&Push::target, "target", "From",
                 "With none, the member that met the transition's condition or, failing that, what is ahead.")
            .names(TextKind::Target)
            .noneMeans("The other");
        fields.add(&Push::distance, "distance", "Distance", "How far it is thrown.")
            .unit("m")
            .limits(0, 1e6)
            .slider(0, 10)
            .headsItem();
        fields.add(&Push::seconds, "seconds", "Time", "How long that takes.").unit("s").limits(0, 1000).slider(0, 2);
        fields.add(&Push::spin, "spin", "Spin", "How fast it turns as it flies.").unit("°/s").slider(0, 1800);
        return fields.finish();
    }();
    return table;
}

const Table& act::SetColor::table() {
    static const Table table = [] {
        auto fields = TableBuilder<SetColor>::kind("setColor", "Set color", "Changes this member's color.");
        fields.add(&SetColor::color, "color", "Color", "Its color from now on.").headsItem();
        return fields.finish();
    }();
    return table;
}

const Table& act::RestoreColor::table() {
    static const Table table =
        TableBuilder<RestoreColor>::kind("restoreColor", "Restore color", "Goes back to its appearance's color.")
            .finish();
    return table;
}

const Table& act::Blink::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Blink>::kind("blink", "Blink", "Makes this member flicker in and out of sight.");
        fields.add(&Blink::seconds, "seconds", "Time", "How long it blinks.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 3)
            .headsItem();
        return fields.finish();
    }();
    return table;
}

const Table& act::Spawn::table() {
    static const Table table = [] {
        auto fields = TableBuilder<Spawn>::kind("spawn", "Spawn",
                                                "Adds a template's members, placed and turned relative to this one.");
        fields
            .add(&Spawn::source, "template", "Template",
                 "A template with an agent or a spawner. Its new members go by its id and tags.")
            .names(TextKind::Template)
            .headsItem();
        return fields.finish();
    }();
    return table;
}

const Table& act::Despawn::table() {
    static const Table table =
        TableBuilder<Despawn>::kind("despawn", "Despawn", "Takes this member out of the scene for good.").finish();
    return table;
}

const Table& act::Respawn::table() {
    static const Table table = [] {
        auto fields =
            TableBuilder<Respawn>::kind("respawn", "Respawn", "Takes this member out, and brings it back as new.");
        fields.add(&Respawn::delay, "delay", "Delay", "How long it is gone.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 20)
            .headsItem();
        fields.choice(&Respawn::place, "place", "Place", "Where it started, or anywhere in its spawner.",
                      {{"start", "Its start"}, {"random", "Random"}});
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
