#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct Inside : AboutTarget {
    std::string volume;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::Inside::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Inside>::kind(
            "inside", "Inside", "Its center, or that of one of a target's members, is inside a volume.");
        fields.add(&Inside::volume, "volume", "Volume", "The entity whose volume is meant.")
            .names(TextKind::Volume)
            .headsItem();
        addTarget(fields, "Who has to be inside. With none, itself.").noneMeans("Itself");
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
