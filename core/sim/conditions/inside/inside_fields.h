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
            "inside", "Inside", "This member, or any member of a target, has its center inside a volume.");
        fields.add(&Inside::volume, "volume", "Volume", "The volume to test.").names(TextKind::Volume).headsItem();
        addTarget(fields, "Who has to be inside the volume.").noneMeans("This member");
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
