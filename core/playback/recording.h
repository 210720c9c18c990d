#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include "core/base/problem.h"
#include "core/scene/scene.h"
#include "core/sim/control.h"

namespace covey {

struct ResolvedScene;
struct Table;

// A change takes effect when the run is at its tick, so the next tick is the first that it moves.

/// All that the user is doing with one controller, from a tick on.
struct ControlChange : Control {
    std::int64_t tick = 0;
    std::string entity;

    static const Table& table();
};

/// A move of one of the player's sliders.
struct PropertyChange {
    std::int64_t tick = 0;
    std::string entity;
    std::string property;
    double value = 0;

    /// The scene with this change in it, yet to be resolved.
    Result<Scene> appliedTo(Scene scene) const;

    static const Table& table();
};

/// What a user did during a run. Each list is in the order of its ticks.
struct Recording {
    std::vector<ControlChange> controls;
    std::vector<PropertyChange> properties;

    bool isEmpty() const { return controls.empty() && properties.empty(); }

    static const Table& table();
};

/// Also checks that it fits the scene, of which `resolved` is the resolved form.
Result<Recording> readRecording(std::string_view text, const Scene& scene, const ResolvedScene& resolved);
std::string writeRecording(const Recording& recording);

}  // namespace covey
