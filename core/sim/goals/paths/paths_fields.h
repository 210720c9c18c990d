#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct PathGoal : GoalBase {
    std::string path;
    float lookAhead = 0.5F;
};

struct FollowPath : PathGoal {
    enum class AtEnd : std::uint8_t { Stop, TurnBack, FlyOn, Despawn };
    bool forward = true;
    AtEnd atEnd = AtEnd::Stop;
    std::optional<float> spread;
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
    fields.add(&PathGoal::path, "path", "Path", "The path to keep to.").names(TextKind::Path);
    addLookAhead(fields, &PathGoal::lookAhead, lookAheadHelp).perMember(!std::is_same_v<Kind, FollowPath>);
    return fields;
}

inline const TypeDescriptor& FollowPath::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = pathGoalFields<FollowPath>(
            "followPath", "Follow path",
            "Joins a path at its nearest point and travels along it, pausing at points that have a wait.",
            "How far ahead a member aims. More is smoother, and cuts corners.");
        fields.add(&FollowPath::forward, "forward", "Forward",
                   "Travels from the first point to the last. When off, it goes the other way.");
        fields.choice(&FollowPath::atEnd, "atEnd", "At the end",
                      "What a member does at the end of an open path. Carry on hands it over to its other goals.",
                      {{"stop", "Stop"}, {"turnBack", "Turn back"}, {"flyOn", "Carry on"}, {"despawn", "Despawn"}});
        fields
            .add(&FollowPath::spread, "spread", "Spread",
                 "Holds members in lanes that fill this share of the path's radius. If empty, they drift freely.")
            .limits(0, 1)
            .slider(0, 1)
            .noneMeans("Drift freely")
            .perMember(false);
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& StayOnPath::descriptor() {
    static const TypeDescriptor descriptor =
        pathGoalFields<StayOnPath>("stayOnPath", "Stay on path",
                                   "Turns back when it is about to leave a path's corridor.",
                                   "How many seconds ahead a member checks that it is still on the path.")
            .finish();
    return descriptor;
}

}  // namespace covey
