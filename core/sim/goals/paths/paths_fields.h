#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct PathGoal : GoalBase {
    std::string path;
    float lookAhead = 0.5F;
};

struct FollowPath : PathGoal {
    bool forward = true;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct StayOnPath : PathGoal {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

template <class Kind>
DescriptorBuilder<Kind> pathGoalFields(std::string_view type, std::string_view label, std::string_view help,
                                       std::string_view lookAheadHelp) {
    DescriptorBuilder<Kind> fields = goalFields<Kind>(type, label, help);
    fields.add(&PathGoal::path, "path", "Path", "The entity whose path it keeps to.").names(TextKind::Path);
    addLookAhead(fields, &PathGoal::lookAhead, lookAheadHelp);
    return fields;
}

inline const TypeDescriptor& FollowPath::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            pathGoalFields<FollowPath>("followPath", "Follow path",
                                       "Joins a path at its nearest point, travels along it, and stops at an open end.",
                                       "How far ahead it aims. More is smoother, and cuts corners.");
        fields.add(&FollowPath::forward, "forward", "Forward",
                   "Travels from the first point to the last, or else the other way.");
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& StayOnPath::descriptor() {
    static const TypeDescriptor descriptor =
        pathGoalFields<StayOnPath>("stayOnPath", "Stay on path",
                                   "Turns back when it is about to leave a path's corridor.",
                                   "How early it sees that it will leave.")
            .finish();
    return descriptor;
}

}  // namespace covey
