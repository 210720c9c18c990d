#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Seek : TargetGoal {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Flee : TargetGoal {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Arrive : ArrivalGoal {
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Intercept : TargetGoal {
    float lookAhead = 2;
    std::optional<float> at;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Evade : TargetGoal {
    float lookAhead = 1;
    std::optional<float> fleeAngle;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

template <class Kind>
DescriptorBuilder<Kind> predictingFields(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    addLookAhead(fields, &Kind::lookAhead, "How far ahead, at most, the target's position is predicted.");
    return fields;
}

inline const TypeDescriptor& Seek::descriptor() {
    static const TypeDescriptor descriptor =
        targetGoalFields<Seek>("seek", "Seek", "Heads for a target at full speed.").finish();
    return descriptor;
}

inline const TypeDescriptor& Flee::descriptor() {
    static const TypeDescriptor descriptor =
        targetGoalFields<Flee>("flee", "Flee", "Heads away from a target at full speed.").finish();
    return descriptor;
}

inline const TypeDescriptor& Arrive::descriptor() {
    static const TypeDescriptor descriptor =
        arrivalFields<Arrive>("arrive", "Arrive", "Heads for a target, and slows to rest on it.").finish();
    return descriptor;
}

inline const TypeDescriptor& Intercept::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            predictingFields<Intercept>("intercept", "Intercept", "Heads for where it can cut a moving target off.");
        fields
            .add(&Intercept::at, "at", "Arrival time",
                 "The member paces itself, or swings wide, to meet the target at this time.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 30)
            .noneMeans("As soon as possible");
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& Evade::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = predictingFields<Evade>("evade", "Evade", "Gets out of the way of a moving target.");
        fields
            .add(&Evade::fleeAngle, "fleeAngle", "Flee angle",
                 "Bends the escape toward the target's tail, so a school opens round a predator and closes behind it. "
                 "Fish use about 30°.")
            .unit("°")
            .limits(0, 90)
            .slider(0, 90)
            .noneMeans("Sidestep only");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
