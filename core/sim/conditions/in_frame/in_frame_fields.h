#pragma once

#include "core/scene/components/module_fields.h"
#include "core/scene/directing/frame_region.h"

namespace covey {

namespace when {

struct InFrame : ConditionBase, FrameRegion {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::InFrame::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<InFrame>::kind(
            "inFrame", "In frame", "The member's center is in a region of the camera's frame, even if hidden.");
        addFrameRegion(fields);
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
