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
                 "The emitter that bursts. One that is attached to this entity bursts from this member only.")
            .names(TextKind::Emitter)
            .noneMeans("This entity");
        fields.add(&Burst::count, "count", "Count", "How many particles are given off.")
            .limits(0, 1e6)
            .slider(1, 300)
            .headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
