#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct InView : AboutDistance {
    InView() { distance = 10; }
    float viewAngle = 120;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

inline const TypeDescriptor& when::InView::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = distanceFields<InView>(
            "inView", "In view",
            "One of the target's members is ahead and near enough, and some part of it is not behind an obstacle.");
        addViewAngle(fields, &InView::viewAngle);
        return negatable(fields);
    }();
    return descriptor;
}

}  // namespace covey
