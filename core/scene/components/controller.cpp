#include "core/scene/components/controller.h"

#include "core/schema/table_builder.h"

namespace covey {

const Table& Button::table() {
    static const Table table = [] {
        TableBuilder<Button> fields("button", "Button", "A named input that conditions can ask about.");
        fields.add(&Button::id, "id", "Name", "What conditions and recordings call it.").names(TextKind::Id);
        fields.add(&Button::keys, "keys", "Keys", "The keys that press it.")
            .names(TextKind::Key)
            .effect(Effect::Visual)
            .headsItem();
        return fields.finish();
    }();
    return table;
}

const Table& Controller::table() {
    static const Table table = [] {
        TableBuilder<Controller> fields("controller", "Controller",
                                        "Lets the user drive the agent while the scene plays.");
        fields.choice(&Controller::mode, "mode", "Driven by",
                      "Keys move it as the view shows: forward is up the screen. Or it follows the pointer, as a lure "
                      "or a predator.",
                      {{"keys", "Keys"}, {"pointer", "Pointer"}});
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
        fields.list(&Controller::buttons, "buttons", "Buttons", "The buttons, each with an id.").itemName("button");
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
