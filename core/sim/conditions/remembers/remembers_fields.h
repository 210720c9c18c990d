#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Remembers : ConditionBase {
    std::string memory;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Remembers::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Remembers>::kind("remembers", "Remembers", "A memory holds a place or a living member.");
        fields.add(&Remembers::memory, "memory", "Memory", "The memory to test.").names(TextKind::Memory).headsItem();
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
