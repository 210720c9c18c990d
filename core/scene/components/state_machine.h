#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/math/curve.h"
#include "core/scene/components/appearance.h"
#include "core/scene/components/behavior.h"
#include "core/scene/components/controller.h"
#include "core/scene/components/emitter.h"
#include "core/scene/components/light.h"
#include "core/scene/components/solids.h"
#include "core/schema/fields/item.h"
#include "core/schema/fields/named_numbers.h"

namespace covey {

/// The components that an action can switch.
enum class Switchable : std::uint8_t { Emitter, Appearance, Behavior, Controller, Obstacle, Light };

/// What the events table calls the things that happen by themselves. No sent event may take one of these names.
inline constexpr std::array<std::string_view, 11> builtInEvents{
    "arrived", "unreachable", "land", "takeOff", "enter", "contact", "push", "spawn", "despawn", "launch", "note"};
/// Those that goals raise. The member hears them, as if it had sent them to itself.
inline constexpr auto goalEvents = std::span(builtInEvents).first<4>();

/// The fields that every condition has. Each kind, in core/sim/conditions, adds its own.
struct ConditionBase {
    bool isNegated = false;
};

/// Each kind of action, in core/sim/actions, derives its fields from this.
struct ActionBase {};

// One of each kind, with its defaults. The build writes these functions from the list of modules.
std::vector<Item<ConditionBase>> conditionKinds();
std::vector<Item<ActionBase>> actionKinds();

struct State {
    std::string id;
    std::vector<std::string> groups;
    NamedNumbers weights;
    NamedNumbers rates;
    std::optional<float> minSpeed;
    std::optional<float> maxSpeed;
    std::optional<float> maxAcceleration;
    std::optional<float> maxTurnRate;
    std::string clip;
    std::optional<float> clipSpeed;
    std::vector<Item<ActionBase>> onEnter;
    std::vector<Item<ActionBase>> onExit;

    static const TypeDescriptor& descriptor();
};

struct Transition {
    std::string id;
    OneOrMore from{{"*"}};
    std::string to;
    bool muted = false;
    std::vector<Item<ConditionBase>> when;
    bool hasUnknownCondition = false;  ///< Then it is never taken.

    /// Whether it is a way out of this state. "*" and a group leave out the state that it leads to.
    bool leaves(const State& state) const;

    static const TypeDescriptor& descriptor();
};

struct Counter {
    std::string id;
    Interval start;
    double rate = 0;
    std::optional<double> min;
    std::optional<double> max;
    std::string seedId;

    static const TypeDescriptor& descriptor();
};

/// A place or another member that each member can keep in mind.
struct Memory {
    std::string id;
    std::string sees;
    float distance = 10;
    float viewAngle = 120;

    static const TypeDescriptor& descriptor();
};

/// The name, after "$", of the value of the last event that a member took a transition on.
inline constexpr std::string_view eventValueName = "eventValue";

struct StateMachine {
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Counter> counters;
    std::vector<Memory> memories;

    /// Nothing if it has no such state.
    std::optional<std::size_t> find(std::string_view id) const;
    bool hasActions() const {
        return std::ranges::any_of(states,
                                   [](const State& state) { return !state.onEnter.empty() || !state.onExit.empty(); });
    }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
