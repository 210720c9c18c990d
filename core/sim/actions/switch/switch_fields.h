#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Switch : ActionBase {
    Switchable component = Switchable::Emitter;
    bool on = true;
    std::string entity;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::Switch::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Switch>::kind("switch", "Switch",
                                                      "Turns a component on or off for this member. All start on.");
        fields
            .choice(&Switch::component, "component", "Component", "The component to turn on or off.",
                    {{"emitter", "Emitter"},
                     {"appearance", "Appearance"},
                     {"behavior", "Behavior"},
                     {"controller", "Controller"},
                     {"obstacle", "Obstacle"},
                     {"light", "Light"}})
            .headsItem();
        fields.add(&Switch::on, "on", "On", "Turns the component on if checked, and off if not.");
        fields.add(&Switch::entity, "entity", "Entity", "The entity to switch: this one, or a child that has no agent.")
            .names(TextKind::Entity)
            .noneMeans("This entity");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
