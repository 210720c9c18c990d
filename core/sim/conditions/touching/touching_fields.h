#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Touching : AboutTarget {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Touching::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Touching>::kind(
            "touching", "Touching", "The member hit an obstacle in the last tick, or overlaps an agent.");
        addTarget(fields, "Only these obstacles or agents count.")
            .noneMeans("Any obstacle")
            .takesMemory(false)
            .headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
