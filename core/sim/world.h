#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/sim/flock.h"
#include "core/sim/particles/particles.h"
#include "core/sim/plan.h"

namespace covey {

/// All the state of a run, as a plain value: a copy is a checkpoint.
struct World {
    /// The world at tick 0.
    explicit World(std::shared_ptr<const Plan> compiled);

    /// Carries on under an edited scene. Members and particles stay as they are, unless the edit restarts them.
    void adopt(std::shared_ptr<const Plan> edited);

    double time() const { return double(tick) / plan->scene->settings.tickRate; }
    std::size_t agentCount() const;
    std::size_t particleCount() const;
    /// Of the whole state, as 16 hexadecimal digits. Comparable within a release.
    std::string hash() const;

    std::shared_ptr<const Plan> plan;
    std::int64_t tick = 0;
    // These go by position in the plan's lists.
    std::vector<Flock> flocks;
    std::vector<Particles> particles;
};

}  // namespace covey
