#pragma once

#include <optional>
#include <string>
#include <vector>

namespace covey {

/// What one member is about to decide in the next tick, and why.
struct Explanation {
    /// A counter as it is now, or a fact as the rules are about to leave it.
    struct Number {
        std::string name;
        double value = 0;
        bool isFact = false;
    };
    struct Memory {
        std::string name;
        std::string content;  ///< In words.
    };
    struct Term {
        double measured = 0;  ///< It may be infinite.
        double from = 0;      ///< This and `to` are the member's own.
        double to = 0;
        double truth = 0;
        std::string note;  ///< What the measure alone does not say, if anything.
    };
    struct Rule {
        std::size_t position = 0;  ///< In the list as it is written.
        double truth = 0;
        std::vector<Term> terms;
    };
    struct Condition {
        bool holds = false;  ///< With regard to `not`.
        std::string measured;
    };
    /// A transition that leaves its state.
    struct Exit {
        std::size_t position = 0;  ///< In the list as it is written.
        bool holds = false;        ///< The first that does is taken.
        std::vector<Condition> conditions;
    };

    std::string state;  ///< The id of the one that it is in, if it has any.
    std::vector<Number> numbers;
    std::vector<Memory> memories;
    std::vector<Rule> rules;
    std::vector<Exit> exits;
};

}  // namespace covey
