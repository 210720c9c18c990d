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
            "Finds a way round obstacles to a target. It hears the event arrived, or unreachable.");
        fields.add(&Navigate::tracks, "tracks", "Tracks it",
                   "If not, it goes to where the target was as the state began.");
        fields.add(&Navigate::queues, "queues", "Queues",
                   "Each waits for its turn at the target. If not, joining those who stand round it is arriving too.");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
