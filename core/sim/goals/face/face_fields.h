#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Face : TargetGoal {
    Face() { onlyTurns = true; }
    float turnRate = 180;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Face::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = targetGoalFields<Face>("face", "Face", "Turns toward a target, without moving.");
        fields.add(&Face::turnRate, "turnRate", "Turn rate", "How fast the member turns.")
            .unit("°/s")
            .limits(0)
            .slider(0, 720);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
