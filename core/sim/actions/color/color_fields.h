#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct SetColor : ActionBase {
    Color color = Color::rgb(0xff5a4d);
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

struct RestoreColor : ActionBase {
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

}  // namespace act

inline const TypeDescriptor& act::SetColor::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<SetColor>::kind("setColor", "Set color", "Changes this member's color.");
        fields.add(&SetColor::color, "color", "Color", "The member's color from now on.").headsItem();
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& act::RestoreColor::descriptor() {
    static const TypeDescriptor descriptor =
        DescriptorBuilder<RestoreColor>::kind("restoreColor", "Restore color", "Goes back to its appearance's color.")
            .finish();
    return descriptor;
}

}  // namespace covey
