#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Burst : ActionBase {
    std::string emitter;
    int count = 50;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::Burst::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Burst>::kind("burst", "Burst", "Makes an emitter give off many particles at once.");
        fields
            .add(&Burst::emitter, "emitter", "Emitter",
                 "One that rides on it bursts from this member. With none, its own.")
            .names(TextKind::Emitter)
            .noneMeans("Its own");
        fields.add(&Burst::count, "count", "Count", "How many particles.").limits(0, 1e6).slider(1, 300).headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
