#pragma once

#include "core/scene/components/module_fields.h"
#include "core/scene/components/sound.h"

namespace covey {

namespace when {

struct Input : ConditionBase {
    enum class Moment : std::uint8_t { Pressed, Held };
    std::string button;
    Moment is = Moment::Pressed;
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const Table& when::Input::table() {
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

}  // namespace covey
