#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Chance : ConditionBase {
    float perSecond = 0.5F;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Condition> compile(Linker& linker);
};

}  // namespace when

inline const TypeDescriptor& when::Chance::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Chance>::kind("chance", "Chance",
                                                      "Is true at random moments, separately for each member.");
        fields.add(&Chance::perSecond, "perSecond", "Frequency", "How many times a second it is true, on average.")
            .unit("/s")
            .limits(0)
            .slider(0, 2)
            .headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
