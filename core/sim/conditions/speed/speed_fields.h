#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct AboutSpeed : ConditionBase {
    float speed = 1;
};

struct FasterThan : AboutSpeed {
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Condition> compile(Linker& linker);
};

struct SlowerThan : AboutSpeed {
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Condition> compile(Linker& linker);
};

}  // namespace when

template <class Kind>
DescriptorBuilder<Kind> speedFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = DescriptorBuilder<Kind>::kind(type, label, help);
    fields.add(&when::AboutSpeed::speed, "speed", "Speed", "The speed to compare the member's with.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .headsItem();
    return fields;
}

inline const TypeDescriptor& when::FasterThan::descriptor() {
    static const TypeDescriptor descriptor =
        negatable(speedFields<FasterThan>("fasterThan", "Faster than", "The member goes faster than a speed."));
    return descriptor;
}

inline const TypeDescriptor& when::SlowerThan::descriptor() {
    static const TypeDescriptor descriptor =
        negatable(speedFields<SlowerThan>("slowerThan", "Slower than", "The member goes slower than a speed."));
    return descriptor;
}

}  // namespace covey
