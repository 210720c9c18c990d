// Wander: holds a speed, and turns by smooth noise that differs for each member (after Reynolds, 1999).

#include <glm/trigonometric.hpp>
#include "core/sim/compile/linker.h"
#include "core/sim/goals/wander/wander_fields.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// Smooth noise from -1 to 1 in each axis, which changes about once a second whatever the tick rate.
Vec3 wanderNoise(const Batch& batch, std::size_t member, const Random& random) {
    Random own = random.of(batch.index(member));
    const double moment = double(batch.tick) * batch.dt + own.unit();
    const auto share = float(moment - std::floor(moment));
    return glm::mix(own.of(std::uint64_t(moment)).inCube(), own.of(std::uint64_t(moment) + 1).inCube(),
                    share * share * (3 - 2 * share));
}

class WanderGoal : public Goal {
public:
    // Not keyed by the goal's id, so that two wander goals in different states hand over without a jerk.
    explicit WanderGoal(const Linker& linker) : random_(linker.random("wander")) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        const Agent& agent = batch.parameters->agent;
        pushEach(batch, push, [&](std::size_t member) {
            const auto& goal = batch.fields<Wander>(member);
            const Vec3 heading = batch.heading(member);
            const Vec3 noise = wanderNoise(batch, member, random_);
            const Vec3 left = unitOr(glm::cross(agent.levelUp(), heading), anyPerpendicular(heading));
            Vec3 turn = left * noise.x;
            // A flyer climbs and dives less than it turns, and levels out again.
            if (agent.plane == Plane::None) turn += glm::cross(heading, left) * ((noise.y - 2 * heading.y) / 3);
            // Under the direction blend the push and the heading are averaged in every tick.
            const float lead = batch.plan->blend == Blend::Direction
                                   ? 2 * batch.dt
                                   : responseTime(batch, member) / std::max(gainOf(batch, member), 1.F);
            const Vec3 direction = glm::normalize(heading + turn * (glm::radians(goal.turnRate) * lead));
            return pushToward(batch, member, wayRound(batch, member, direction, goal.speed), goal.speed);
        });
    }

    void drawGuide(const Guide& guide) const override {
        // How far it may have turned a quarter of a second from now.
        const auto& goal = guide.fields<Wander>();
        guide.debugLines->pen(LineStyle::Faint);
        guide.cone(std::min(goal.turnRate / 2, 360.F), goal.speed / 2);
    }

private:
    Random random_;
};

}  // namespace

std::unique_ptr<Goal> Wander::compile(Linker& linker) { return std::make_unique<WanderGoal>(linker); }

}  // namespace covey
