#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Navigate : ArrivalGoal {
    bool tracks = true;
    bool queues = false;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Navigate::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = arrivalFields<Navigate>(
            "navigate", "Navigate",
            "Finds a way round obstacles to a target. The member gets an arrived event, or an unreachable one.");
        fields.add(&Navigate::tracks, "tracks", "Follow target",
                   "Follows the target as it moves. When off, it goes to where the target was as the state began.");
        fields.add(
            &Navigate::queues, "queues", "Wait in line",
            "Each member waits its turn at the target. When off, joining the crowd round it counts as arriving.");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
