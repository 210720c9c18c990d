#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Land : GoalBase {
    std::string target;
    Range stay{4, 10};
    Range away{4, 8};
    std::string clip;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& Land::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<Land>(
            "land", "Land", "Settles on a perch, waits, and takes off. A weight of 0 makes it leave at once.");
        fields
            .add(&Land::target, "target", "Perch",
                 "The top of an obstacle, the ground in a volume, a path as a wire, or a place. Each member picks its "
                 "own spot.")
            .names(TextKind::Target)
            .takesMemory();
        fields.add(&Land::stay, "stay", "Time perched", "How long a member sits.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 60);
        fields.add(&Land::away, "away", "Time away", "How long a member follows its other goals before it lands again.")
            .unit("s")
            .limits(0, 1e5)
            .slider(0, 60);
        fields.add(&Land::clip, "clip", "Animation clip", "The clip that plays while perched.")
            .names(TextKind::Clip)
            .noneMeans("Idle or rest pose")
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
