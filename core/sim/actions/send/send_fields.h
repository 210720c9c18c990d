#pragma once

#include <fmt/format.h>

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Send : ActionBase {
    enum class To : std::uint8_t { Self, Other, Radius, Everyone };
    std::string event;
    To to = To::Self;
    float radius = 3;
    std::optional<double> value;
    std::string about;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline std::optional<Conflict> findReservedEvent(const act::Send& send) {
    if (std::ranges::find(builtInEvents, send.event) == builtInEvents.end()) return std::nullopt;
    return Conflict{"event",
                    fmt::format("the events table has its own use for \"{}\"; choose another name", send.event)};
}

inline const TypeDescriptor& act::Send::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Send>::kind("send", "Send event", "Sends an event, which arrives in the next tick.");
        fields.check(findReservedEvent);
        fields.add(&Send::event, "event", "Event", "The name of the event to send.").names(TextKind::Event).headsItem();
        fields.choice(
            &Send::to, "to", "Send to",
            "Who gets the event. The triggering member is the one that met the transition's condition. In radius and "
            "Everyone skip the sender.",
            {{"self", "Self"}, {"other", "Triggering member"}, {"radius", "In radius"}, {"everyone", "Everyone"}});
        fields.add(&Send::radius, "radius", "Radius", "Agents closer than this get the event.")
            .unit("m")
            .limits(0)
            .slider(0, 20)
            .shownWhen("to", {"radius"});
        fields.add(&Send::value, "value", "Value", "A number sent with the event, such as a hit's damage.")
            .slider(0, 10)
            .noneMeans("1");
        fields
            .add(&Send::about, "about", "Place",
                 "The event carries the position of this target or @memory, which listeners can remember.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("Sender's position");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
