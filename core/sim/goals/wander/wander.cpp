// Wander: holds a speed, and turns by smooth noise that differs for each member (after Reynolds, 1999).

#include <glm/trigonometric.hpp>
#include "core/sim/compile/linker.h"
#include "core/sim/goals/wander/wander_fields.h"
#include "core/sim/simd/vectorized.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// For each member, smooth noise from -1 to 1 in X and Y, which changes about once a second whatever the tick rate.
void findNoise(const Batch& batch, Random random, Vectors<float> noise) {
    const double time = double(batch.tick) * batch.dt;
    const double whole = std::floor(time);
    vectorized(batch.simd, batch.count,
               [=, indexes = &batch.flock->index[batch.first], second = std::uint64_t(whole)](std::size_t i) {
                   Random own = random.of(indexes[i]);
                   const double moment = time + own.unit() - whole;
                   const auto passed = std::int32_t(moment);
                   const auto share = float(moment - passed);
                   const std::uint64_t last = second + std::uint32_t(passed);
                   const Vec3 value =
                       glm::mix(own.of(last).inCube(), own.of(last + 1).inCube(), share * share * (3 - 2 * share));
                   noise.x[i] = value.x;
                   noise.y[i] = value.y;
               });
}

class WanderGoal : public Goal {
public:
    // Not keyed by the goal's id, so that two wander goals in different states hand over without a jerk.
    explicit WanderGoal(const Linker& linker) : random_(linker.random("wander")) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        const Agent& agent = batch.parameters->agent;
        const Vectors<float> ways = push.view();
        findNoise(batch, random_, ways);
        const BatchColumn<float> turnRates = batch.valuesOf(&Wander::turnRate);
        const ConstVectors headings = batch.before(Members::Heading);
        const bool climbs = agent.plane == Plane::None;
        // Under the direction blend the push and the heading are averaged in every tick.
        const float fixedLead = batch.plan->blend == Blend::Direction ? 2 * batch.dt : 0;
        vectorized(batch.simd, batch.count,
                   [=, responder = Responder(batch), up = agent.levelUp(), rates = turnRates.data(),
                    climbing = climbs ? 1.F : 0.F](std::size_t i) {
                       const Vec3 heading = headings[i];
                       const Vec3 left = unitOr(glm::cross(up, heading), anyPerpendicular(heading));
                       const Vec3 level = left * ways.x[i];
                       // A flyer climbs and dives less than it turns, and levels out again.
                       const Vec3 steep = level + glm::cross(heading, left) * ((ways.y[i] - 2 * heading.y) / 3);
                       const float ownLead = responder.time(i) / glm::max(responder.gain(i), 1.F);
                       const float lead = fixedLead > 0 ? fixedLead : ownLead;
                       ways.set(i, glm::normalize(heading + (climbing > 0 ? Vec3(steep) : Vec3(level)) *
                                                                (glm::radians(rates[i]) * lead)));
                   });
        pushAllToward(batch, batch.valuesOf(&Wander::speed), push);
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
