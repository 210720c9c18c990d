// Roost: beyond a radius on the level, turns back toward a center. It steers sideways and never brakes, so it does not
// pile a flock up as a wall does. Flyers copy the turn, so the whole flock comes round at once and crosses its range
// again, where it would otherwise lap the rim.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/home/home_fields.h"
#include "core/sim/steering/copied_turns.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// It pushes in full from this many radii past the edge.
constexpr float rampInRadii = 0.5F;

/// The axes along which the range is measured. In a side view it is a disc in that plane.
Vec3 axesOfRange(const Agent& agent) { return agent.plane == Plane::Xy ? agent.freeAxes() : Vec3(1, 0, 1); }

/// How far from straight home a copied turn leads. It is the same for a whole flock, and changes every few seconds.
SinCos detourAt(const Batch& batch, const Random& random) {
    constexpr double secondsApart = 4;
    return sinCosDegrees(random.of(std::uint64_t(double(batch.tick) * batch.dt / secondsApart)).between(-45, 45));
}

class RoostGoal : public Goal {
public:
    RoostGoal(const Roost& goal, Linker& linker)
        : targetIndex_(linker.targetIfAny(goal.target)), random_(linker.random("roost")) {
        if (!targetIndex_ && linker.entity().isSpawned) linker.columns().home = linker.column<Vec3>("home");
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        const Vec3 axes = axesOfRange(batch.parameters->agent);
        const SinCos detour = detourAt(batch, random_);
        const Vec3 start = batch.context->world().spawnerPlace(batch.plan->entity, &Flock::before).origin;
        pushEach(batch, push, [&](std::size_t member) {
            const float radius = batch.fields<Roost>(member).radius;
            const Vec3 offset = (centerOf(batch, member, start) - batch.position(member)) * axes;
            if (lengthSquared(offset) > radius * radius) return turnHome(batch, member, offset, radius, detour);
            batch.wantNothing(member);
            return Vec3(0);
        });
    }

    void drawGuide(const Guide& guide) const override {
        const std::optional<Vec3> center = guide.targetOrNothing(targetIndex_);
        if (targetIndex_ && !center) return;
        const std::optional<Column<Vec3>> home = guide.flock->plan->columns.home;
        const Vec3 start =
            home ? guide.flock->now[*home][guide.slot] : guide.world().spawnerPlace(guide.flock->plan->entity).origin;
        guide.debugLines->pen(LineStyle::Volume);
        guide.levelCircle(center.value_or(start), guide.fields<Roost>().radius);
    }

private:
    Vec3 centerOf(const Batch& batch, std::size_t member, Vec3 start) const {
        if (!targetIndex_) return batch.plan->columns.home ? batch.attribute(*batch.plan->columns.home, member) : start;
        const Vec3 position = batch.position(member);
        return batch.context->nearest(*targetIndex_, position, batch.id(member)).value_or(QueryHit{position}).position;
    }

    static Vec3 turnHome(const Batch& batch, std::size_t member, Vec3 offset, float radius, SinCos detour) {
        const Vec3 up = batch.parameters->agent.levelUp();
        const float distance = glm::length(offset);
        const Vec3 home = offset / distance;
        const Vec3 heading = batch.heading(member);
        // A faint pull, or one on a bird that is already heading in, is not a turn that others would notice.
        if (batch.plan->flies && batch.weights[member] >= 0.25F && glm::dot(home, heading) < 0.55F)
            beginTurn(batch, member, home * detour.cos + glm::cross(up, home) * detour.sin, Urgency::Leisure);
        const float speed =
            std::max(glm::length(batch.steeredVelocities()[member]), 0.4F * batch.limits->maxSpeed[member]);
        const Vec3 way = glm::dot(home, heading) < 0 ? abeamToward(home, heading, up) : home;
        const float share = std::min((distance - radius) / (rampInRadii * radius + 1e-6F), 1.F);
        const Vec3 push = pushToward(batch, member, wayRound(batch, member, way, speed, distance), speed);
        if (batch.plan->blend == Blend::Direction) return glm::mix(heading, push, share);
        const Vec3 turn = push - heading * std::min(glm::dot(push, heading), 0.F);

        // Its height is for other goals to keep, unless it has to go over something.
        return (batch.avoidance ? turn : turn * axesOfRange(batch.parameters->agent)) * share;
    }

    std::optional<std::size_t> targetIndex_;
    Random random_;
};

}  // namespace

std::unique_ptr<Goal> Roost::compile(Linker& linker) const { return std::make_unique<RoostGoal>(*this, linker); }

}  // namespace covey
