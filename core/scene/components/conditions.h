#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace covey {

struct Table;

/// What a transition can wait for.
namespace when {

struct Base {
    bool isNegated = false;
};

struct AboutTarget : Base {
    std::string target;
};

struct AboutDistance : AboutTarget {
    float distance = 3;
};

struct CloserThan : AboutDistance {
    static const Table& table();
};

struct FartherThan : AboutDistance {
    static const Table& table();
};

struct InView : AboutDistance {
    InView() { distance = 10; }
    float viewAngle = 120;
    static const Table& table();
};

struct Touching : AboutTarget {
    static const Table& table();
};

struct TargetState : AboutTarget {
    std::string state;
    static const Table& table();
};

struct Inside : AboutTarget {
    std::string volume;
    static const Table& table();
};

struct TimeInState : Base {
    float seconds = 1;
    static const Table& table();
};

struct Chance : Base {
    float perSecond = 0.5F;
    static const Table& table();
};

struct AboutSpeed : Base {
    float speed = 1;
};

struct FasterThan : AboutSpeed {
    static const Table& table();
};

struct SlowerThan : AboutSpeed {
    static const Table& table();
};

struct Event : Base {
    std::string event;
    static const Table& table();
};

struct Input : Base {
    enum class Moment : std::uint8_t { Pressed, Held };
    std::string button;
    Moment is = Moment::Pressed;
    static const Table& table();
};

struct Counter : Base {
    enum class Comparison : std::uint8_t { AtMost, Below, Equal, Above, AtLeast };
    std::string counter;
    Comparison is = Comparison::AtMost;
    float value = 0;
    static const Table& table();
};

}  // namespace when

using Condition = std::variant<when::CloserThan, when::FartherThan, when::InView, when::TimeInState, when::Chance,
                               when::FasterThan, when::SlowerThan, when::Inside, when::Touching, when::TargetState,
                               when::Event, when::Input, when::Counter>;

}  // namespace covey
