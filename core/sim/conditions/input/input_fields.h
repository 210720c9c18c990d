#pragma once

#include "core/scene/components/module_fields.h"
#include "core/scene/components/sound.h"

namespace covey {

namespace when {

struct Input : ConditionBase {
    enum class Moment : std::uint8_t { Pressed, Held };
    std::string button;
    Moment is = Moment::Pressed;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Input::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Input>::kind(
            "input", "Input",
            "The user presses a button. If this entity's controller lacks that button, any other counts.");
        fields.add(&Input::button, "button", "Button", "The name of a controller's button.")
            .names(TextKind::Button)
            .headsItem();
        fields.choice(&Input::is, "is", "Trigger",
                      "Pressed is true once for each press. Held is true while the button is down.",
                      {{"pressed", "Pressed"}, {"held", "Held"}});
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
