#pragma once

#include <optional>
#include <string>
#include <vector>
#include "core/scene/components/actions.h"
#include "core/scene/components/conditions.h"
#include "core/schema/named_numbers.h"

namespace covey {

struct State {
    std::string id;
    NamedNumbers weights;
    std::optional<float> minSpeed;
    std::optional<float> maxSpeed;
    std::optional<float> maxAcceleration;
    std::optional<float> maxTurnRate;
    std::string clip;
    std::optional<float> clipSpeed;
    std::vector<Action> onEnter;
    std::vector<Action> onExit;

    static const Table& table();
};

struct Transition {
    std::string from = "*";
    std::string to;
    std::vector<Condition> when;
    bool hasUnknownCondition = false;  ///< Then it is never taken.

    static const Table& table();
};

struct Counter {
    std::string id;
    float start = 0;

    static const Table& table();
};

struct StateMachine {
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Counter> counters;

    /// Nothing if it has no such state.
    std::optional<std::size_t> find(std::string_view id) const;

    static const Table& table();
};

}  // namespace covey
