// Avoid agents: the unaligned collision avoidance of Reynolds (1999). For each of the ten nearest it predicts the
// closest approach, and steers to widen one that is too close. Both keep right, so their pushes never cancel.
// A walker gives way as a part of its locomotion, so for it this goal only says to whom, and how early.

#include "core/sim/compile/linker.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/goals/avoid_agents/avoid_agents_fields.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

constexpr std::size_t agentsWatched = 10;
/// It means to pass at this many times the distance at which they would touch.
constexpr float berth = 1.8F;
constexpr float urgency = 4;

/// The acceleration with which a member gives way to one other. `closing` is its own velocity less the other's.
Vec3 givingWay(Vec3 offset, Vec3 closing, float room, float lookAhead, Vec3 up) {
    const float approach = glm::dot(offset, closing);
    const float passing = approach > 0 ? std::min(approach / lengthSquared(closing), lookAhead) : 0;
    const Vec3 miss = offset - closing * passing;
    const float shortfall = room - glm::length(miss);
    if (shortfall <= 0) return Vec3(0);
    // Both keep right of the line that they close along, so even a perfect head-on meeting is settled.
    const Vec3 right = approach > 0
                           ? unitOr(glm::cross(closing, up), unitOr(glm::cross(closing, anyPerpendicular(up)), Vec3(0)))
                           : Vec3(0);
    const Vec3 away = unitOr(right * (0.3F * shortfall * passing / (passing + responseSeconds)) - miss, right);
    // The speed aside that opens the gap in time, as a push that outdoes a goal's pull back to its line.
    return away * (urgency * shortfall / ((passing + responseSeconds) * responseSeconds));
}

class AvoidAgentsGoal : public Goal {
public:
    AvoidAgentsGoal(const AvoidAgents& goal, Linker& linker)
        : targetIndex_(goal.among.empty() ? linker.allAgents() : linker.agents(goal.among)) {
        if (linker.columns().walk) linker.addToCrowd(targetIndex_);
    }

    void push(const Batch& batch, BatchVectors& push) const override;
    void drawGuide(const Guide& guide) const override { guide.feeler(guide.fields<AvoidAgents>().lookAhead); }
    bool hasDestination() const override { return false; }

private:
    std::size_t targetIndex_;
};

void AvoidAgentsGoal::push(const Batch& batch, BatchVectors& push) const {
    const Agent& agent = batch.parameters->agent;
    const TickContext& around = *batch.context;
    const std::optional<PeriodicBox> box = around.world().periodicBoxOf(*batch.flock);
    pushEach(batch, push, [&](std::size_t member) {
        const auto& goal = batch.fields<AvoidAgents>(member);
        if (batch.wishes) {
            Wish& wish = batch.wishes[member];
            wish.avoided = &around.plan().targetIndexes[targetIndex_].entities;
            wish.lookAhead = goal.lookAhead;
            wish.avoidance = batch.weights[member];
            return Vec3(0);
        }
        const Vec3 position = batch.position(member);
        NearestList nearest(agentsWatched, everywhere);
        around.targetIndex(targetIndex_).search(box, position, nearest, [&](const QueryHit& other) {
            return other.id != batch.id(member);
        });
        Vec3 sum(0);
        for (const NearestList::Entry& entry : nearest.entries()) {
            const QueryHit other = around.hitOf(entry);
            const Vec3 closing = batch.velocity(member) - around.velocityOf(other);
            const float room = berth * (batch.limits->radius[member] + around.radiusOf(other));
            // Two on one point, with no motion between them, have nothing to tell them apart but chance.
            const bool isStacked = entry.squared < stackedSquared;
            const Vec3 offset = isStacked
                                    ? batch.plan->tieBreaks.of(batch.index(member)).direction(agent.freeAxes()) * 1e-3F
                                    : nearestImage(box, position, other.position) - position;
            sum += givingWay(offset, closing, room, goal.lookAhead, agent.levelUp());
        }
        // Both give way, and in one tick the two must not undo more than the speed that they close at.
        const float undone = 2 * urgency / responseSeconds * gainOf(batch, member) * batch.dt;
        return cutTo(sum / std::max(undone / 0.7F, 1.F), batch.limits->maxAcceleration[member]);
    });
}

}  // namespace

std::unique_ptr<Goal> AvoidAgents::compile(Linker& linker) const {
    return std::make_unique<AvoidAgentsGoal>(*this, linker);
}

}  // namespace covey
