#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>
#include "core/base/random.h"
#include "core/scene/resolved_scene.h"

namespace covey {

// Beside what the user wrote, these hold what its names mean. Each kind uses only the members that it needs.

struct ConditionPlan {
    const Condition* written = nullptr;
    bool isNegated = false;
    std::optional<std::size_t> roster;
    std::optional<std::size_t> column;
    std::optional<std::size_t> volume;
    std::vector<EntityIndex> entities;  ///< The obstacles that count, or the controllers that have the button.
    std::uint64_t event = 0;
    Random random;
    float threshold =
        0;  ///< Ticks in the state, the chance in a tick, the cosine of half the view, or how far a touch reaches.
};

struct ActionPlan {
    const Action* written = nullptr;
    std::optional<std::size_t> roster;
    std::optional<std::size_t> column;
    std::optional<EntityIndex> entity;  ///< The emitter, the sound or the template.
    std::uint64_t event = 0;
};

struct TransitionPlan {
    std::size_t to = 0;
    std::size_t position = 0;  ///< In the list as it is written.
    std::vector<ConditionPlan> conditions;
};

struct StatePlan {
    std::string_view id;
    std::vector<ActionPlan> onEnter;
    std::vector<ActionPlan> onExit;
    std::vector<std::size_t> transitions;  ///< Those that leave it, in order.
};

struct MachinePlan {
    /// In the age column until a member's first tick, in which it enters the first state.
    static constexpr float newborn = -1;
    /// In the color column while it has its appearance's color; otherwise that holds 0xrrggbb.
    static constexpr float ownColor = -1;

    std::vector<StatePlan> states;  ///< Not empty.
    std::vector<TransitionPlan> transitions;
    std::size_t stateColumn = 0;
    std::size_t ageColumn = 0;    ///< Ticks since it entered its state.
    std::size_t causeColumn = 0;  ///< The `position` of the transition that it last took, or -1.
    // These exist only if an action needs them.
    std::optional<std::size_t> colorColumn;
    std::optional<std::size_t> blinkColumn;  ///< Ticks left.
    /// Ticks left. The next two columns are its spin, in degrees a tick, and the speed that it had.
    std::optional<std::size_t> thrownColumn;
};

}  // namespace covey
