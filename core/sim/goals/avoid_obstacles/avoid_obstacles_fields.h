#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct AvoidObstacles : GoalBase {
    float lookAhead = 1;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& AvoidObstacles::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            goalFields<AvoidObstacles>("avoidObstacles", "Avoid obstacles",
                                       "Steers round obstacles, and makes its other goals lead round them too.");
        addLookAhead(fields, &AvoidObstacles::lookAhead, "How many seconds ahead a member looks for obstacles.")
            .perMember(false);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
