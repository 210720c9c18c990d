#pragma once

#include "core/run/runner.h"
#include "core/sim/checker.h"

namespace covey {

/// What a whole run of a scene has shown.
struct CheckReport {
    bool passed() const { return !firstError(problems) && std::ranges::all_of(checks, &CheckResult::passed); }
    std::size_t passes() const { return std::size_t(std::ranges::count(checks, true, &CheckResult::passed)); }
    /// Whether it passes more checks or, if as many, misses the rest by less. A run with an error comes last.
    bool isBetterThan(const CheckReport& other) const;

    std::vector<CheckResult> checks;
    Problems problems;  ///< As `World::problems`.
};

/// Takes a runner from its start to the scene's duration. `see` is called after each tick from 0 on, and `keepGoing`
/// more often. Nothing if that stops it.
std::optional<CheckReport> runChecks(Runner& runner, const Runner::KeepGoing& keepGoing = {},
                                     const std::function<void(const World&)>& see = {});

}  // namespace covey
