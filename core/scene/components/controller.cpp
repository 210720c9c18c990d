#include "core/scene/components/controller.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Button::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Button> fields("button", "Button", "A named input that conditions can ask about.");
        fields.add(&Button::id, "id", "Name", "What conditions and recordings call it.").names(TextKind::Id);
        fields.add(&Button::keys, "keys", "Keys", "The keys that press it.")
            .names(TextKind::Key)
            .effect(Effect::Visual)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Controller::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Controller> fields("controller", "Controller",
                                             "Lets the user drive the agent while the scene plays.");
        fields.choice(&Controller::mode, "mode", "Driven by",
                      "Keys move it as the view shows: forward is up the screen. Or it follows the pointer, as a lure "
                      "or a predator. Or the mouse pulls it from its start and lets it fly.",
                      {{"keys", "Keys"}, {"pointer", "Pointer"}, {"slingshot", "Slingshot"}});
        const auto direction = [&](KeyNames Controller::* member, std::string_view key, std::string_view label,
                                   std::string_view help) {
            fields.add(member, key, label, help)
                .names(TextKind::Key)
                .effect(Effect::Visual)
                .shownWhen("mode", {"keys"});
        };
        direction(&Controller::forward, "forward", "Forward", "The keys that move it up the screen.");
        direction(&Controller::back, "back", "Back", "The keys that move it down the screen.");
        direction(&Controller::left, "left", "Left", "The keys that move it to the left.");
        direction(&Controller::right, "right", "Right", "The keys that move it to the right.");
        direction(&Controller::rise, "rise", "Rise", "The keys that move it up, if it keeps to no plane.");
        direction(&Controller::sink, "sink", "Sink", "The keys that move it down, if it keeps to no plane.");
        fields.add(&Controller::reach, "reach", "Reach", "How far it can be pulled.")
            .unit("m")
            .limits(0.01, 1e6)
            .slider(0.5, 6)
            .shownWhen("mode", {"slingshot"});
        fields
            .add(&Controller::launchSpeed, "launchSpeed", "Launch speed",
                 "After a full pull. The agent's max speed still holds.")
            .unit("m/s")
            .limits(0, 1e6)
            .slider(1, 40)
            .shownWhen("mode", {"slingshot"});
        fields.add(&Controller::reload, "reload", "Reload", "How long after a shot it is back at its start.")
            .unit("s")
            .limits(0.1, 1e4)
            .slider(0.5, 10)
            .shownWhen("mode", {"slingshot"});
        fields
            .add(&Controller::firstPull, "firstPull", "First pull",
                 "Unless this is zero, it opens by pulling itself this far and letting go.")
            .unit("m")
            .slider(-3, 3)
            .shownWhen("mode", {"slingshot"});
        fields.list(&Controller::buttons, "buttons", "Buttons", "The buttons, each with an id.").itemName("button");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
