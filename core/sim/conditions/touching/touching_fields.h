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
            "touching", "Touching", "It ran into an obstacle in the last tick, or its body overlaps an agent's.");
        addTarget(fields, "The obstacles or agents that count. With none, any obstacle.")
            .noneMeans("Any obstacle")
            .takesMemory(false)
            .headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
