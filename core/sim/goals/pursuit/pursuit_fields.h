#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Seek : TargetGoal {
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Flee : TargetGoal {
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Arrive : ArrivalGoal {
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Intercept : TargetGoal {
    float lookAhead = 2;
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

struct Evade : TargetGoal {
    float lookAhead = 1;
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

template <class Kind>
Table predictingTable(std::string_view type, std::string_view label, std::string_view help) {
    TableBuilder<Kind> fields = targetGoalFields<Kind>(type, label, help);
    addLookAhead(fields, &Kind::lookAhead, "The furthest ahead that it guesses where the target will be.");
    return fields.finish();
}

inline const Table& Seek::table() {
    static const Table table = targetGoalFields<Seek>("seek", "Seek", "Heads for a target at full speed.").finish();
    return table;
}

inline const Table& Flee::table() {
    static const Table table =
        targetGoalFields<Flee>("flee", "Flee", "Heads away from a target at full speed.").finish();
    return table;
}

inline const Table& Arrive::table() {
    static const Table table =
        arrivalFields<Arrive>("arrive", "Arrive", "Heads for a target, and slows to rest on it.").finish();
    return table;
}

inline const Table& Intercept::table() {
    static const Table table =
        predictingTable<Intercept>("intercept", "Intercept", "Heads for where it can cut a moving target off.");
    return table;
}

inline const Table& Evade::table() {
    static const Table table = predictingTable<Evade>("evade", "Evade", "Gets out of the way of a moving target.");
    return table;
}

}  // namespace covey
