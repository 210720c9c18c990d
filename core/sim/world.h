#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/base/problem.h"
#include "core/sim/camera_rig.h"
#include "core/sim/cloth/drape.h"
#include "core/sim/flock.h"
#include "core/sim/outcome.h"
#include "core/sim/particles/particles.h"
#include "core/sim/plan.h"

namespace covey {

/// All the state of a run, as a plain value: a copy is a checkpoint.
struct World {
    /// The world at its first tick, which is 0 unless the scene has a pre-roll.
    explicit World(std::shared_ptr<const Plan> compiled);

    /// Carries on under an edited scene. Members and particles stay as they are, unless the edit restarts them.
    void adopt(std::shared_ptr<const Plan> edited);
    /// The same, but the run never starts again, not even at tick 0. The settings that restart it must be unchanged.
    void carryOn(std::shared_ptr<const Plan> edited);
    /// Puts new walkers on the ground.
    void settle();
    /// Begins a tick: takes the values that keys give for its end.
    void animate();

    double time() const { return double(tick) / plan->scene->settings.tickRate; }
    /// Null if the entity has no members of its own.
    const Flock* flockOf(EntityIndex entity) const {
        const std::optional<std::size_t> flock = plan->flockOf[entity];
        return flock ? &flocks[*flock] : nullptr;
    }
    /// In the world. What rides on many members is on their leader.
    Placement place(const Mount& mount, Members Flock::* moment = &Flock::now) const;
    /// False for what rides on a flock that has no members.
    bool isPresent(const Mount& mount) const;
    /// Whether it is present, and its leader has not switched the component off.
    bool isOn(EntityIndex entity, Switchable component, Members Flock::* moment = &Flock::now) const;
    std::size_t agentCount() const;
    std::size_t particleCount() const;
    /// About how much memory a copy takes.
    std::size_t bytes() const;
    /// A warning for each limit that the run has reached.
    Problems overruns() const;
    /// Of the whole state, as 16 hexadecimal digits. Comparable within a release.
    std::string hash() const;

    std::shared_ptr<const Plan> plan;
    std::int64_t tick = 0;
    // These go by position in the plan's lists.
    std::vector<Flock> flocks;
    std::vector<Particles> particles;
    std::vector<Drape> drapes;
    std::vector<CameraRig> cameras;

    std::vector<Message> messages;  ///< Those sent in the last tick, which arrive in the next.
    std::vector<Event> events;      ///< Of the last tick. Each member's are in the order in which they happened.

private:
    void carryInto(std::shared_ptr<const Plan> edited);
};

}  // namespace covey
