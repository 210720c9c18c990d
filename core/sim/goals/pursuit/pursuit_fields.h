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
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Evade : TargetGoal {
    float lookAhead = 1;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

template <class Kind>
TypeDescriptor predictingDescriptor(std::string_view type, std::string_view label, std::string_view help) {
    DescriptorBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    addLookAhead(fields, &Kind::lookAhead, "The furthest ahead that it guesses where the target will be.");
    return fields.finish();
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
    static const TypeDescriptor descriptor =
        predictingDescriptor<Intercept>("intercept", "Intercept", "Heads for where it can cut a moving target off.");
    return descriptor;
}

inline const TypeDescriptor& Evade::descriptor() {
    static const TypeDescriptor descriptor =
        predictingDescriptor<Evade>("evade", "Evade", "Gets out of the way of a moving target.");
    return descriptor;
}

}  // namespace covey
