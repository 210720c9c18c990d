#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Hears : AboutDistance {
    Hears() { distance = 6; }
    float speed = 2;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Hears::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = distanceFields<Hears>(
            "hears", "Hears",
            "One of the target's members is near, and moves fast enough to make a noise. Walls do not stop it.");
        fields.add(&Hears::speed, "speed", "Audible speed", "A target is heard only when it moves faster than this.")
            .unit("m/s")
            .limits(0)
            .slider(0, 10);
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
