#include "core/scene/components/controller.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Button::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Button> fields("button", "Button", "A named input that conditions can ask about.");
        fields.add(&Button::id, "id", "Name", "The button's name in conditions and recordings.").names(TextKind::Id);
        fields.add(&Button::keys, "keys", "Keys", "The keys that press this button.")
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
                      "Keys move the agent relative to the view. Pointer makes it follow the mouse. Slingshot lets you "
                      "pull it back and let it fly.",
                      {{"keys", "Keys"}, {"pointer", "Pointer"}, {"slingshot", "Slingshot"}});
        const auto direction = [&](KeyNames Controller::* member, std::string_view key, std::string_view label,
                                   std::string_view help) {
            fields.add(member, key, label, help)
                .names(TextKind::Key)
                .effect(Effect::Visual)
                .shownWhen("mode", {"keys"});
        };
        direction(&Controller::forward, "forward", "Forward", "The keys that move the agent up the screen.");
        direction(&Controller::back, "back", "Back", "The keys that move the agent down the screen.");
        direction(&Controller::left, "left", "Left", "The keys that move the agent left.");
        direction(&Controller::right, "right", "Right", "The keys that move the agent right.");
        direction(&Controller::rise, "rise", "Rise", "The keys that lift the agent, unless it is locked to a plane.");
        direction(&Controller::sink, "sink", "Sink", "The keys that lower the agent, unless it is locked to a plane.");
        fields.add(&Controller::reach, "reach", "Max pull", "How far the slingshot can be pulled back.")
            .unit("m")
            .limits(0.01, 1e6)
            .slider(0.5, 6)
            .shownWhen("mode", {"slingshot"});
        fields
            .add(&Controller::launchSpeed, "launchSpeed", "Launch speed",
                 "The speed after a full pull, up to the agent's max speed.")
            .unit("m/s")
            .limits(0, 1e6)
            .slider(1, 40)
            .shownWhen("mode", {"slingshot"});
        fields
            .add(&Controller::reload, "reload", "Reload time", "How long after a shot the agent returns to its start.")
            .unit("s")
            .limits(0.1, 1e4)
            .slider(0.5, 10)
            .shownWhen("mode", {"slingshot"});
        fields
            .add(&Controller::firstPull, "firstPull", "Opening shot",
                 "The slingshot fires itself once at the start, with this pull. Zero turns that off.")
            .unit("m")
            .slider(-3, 3)
            .shownWhen("mode", {"slingshot"});
        fields.list(&Controller::buttons, "buttons", "Buttons", "The buttons, each with an id.").itemName("button");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
