#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Blink : ActionBase {
    float seconds = 1;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

}  // namespace act

inline const TypeDescriptor& act::Blink::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Blink>::kind("blink", "Blink", "Makes this member flicker in and out of sight.");
        fields.add(&Blink::seconds, "seconds", "Duration", "How long the member blinks.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 3)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
