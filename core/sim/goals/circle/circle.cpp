// Circle: follows a field of directions that spirals onto a band round the center, and adds the pull that the curve
// itself needs, so that it does not fly wide. It leaves the height to other goals.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/circle/circle_fields.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// `offset` leads from the member to the center, which moves at `drift`.
Vec3 pushRound(const Batch& batch, std::size_t member, const Circle& goal, Vec3 offset, Vec3 drift) {
    const Vec3 up = batch.parameters->agent.levelUp();
    const Vec3 level = across(offset, up);
    const float distance = glm::length(level);
    const Vec3 inward = unitOr(level, anyPerpendicular(up));
    const Vec3 along = glm::cross(inward, up) * (goal.clockwise ? -1.F : 1.F);
    const float excess = distance - std::clamp(distance, goal.radius - goal.width / 2, goal.radius + goal.width / 2);
    const float speed = std::min(goal.speed.value_or(batch.usualSpeed(member)), batch.limits->maxSpeed[member]);
    // It closes on the band over a stretch of this length.
    const float closing = std::max(goal.radius / 2, 3 * speed * responseTime(batch, member));
    const Vec3 way = glm::normalize(along + inward * (excess / closing));
    const Vec3 wanted = way * speed + across(drift, up) + up * glm::dot(batch.velocity(member), up);
    const Vec3 push =
        pushToward(batch, member, wayRound(batch, member, unitOr(wanted, way), speed, distance), glm::length(wanted));
    if (batch.plan->blend == Blend::Direction) return push;
    const float round = speed * glm::dot(way, along);
    const Vec3 pull = inward * (round * round / std::max(distance, goal.radius / 4));
    return cutTo(push + pull / gainOf(batch, member), batch.limits->maxAcceleration[member]);
}

class CircleGoal : public Goal {
public:
    CircleGoal(const Circle& goal, Linker& linker) : targetIndex_(linker.targetIfAny(goal.target)) {
        if (!targetIndex_) group_ = linker.group({});
    }

    std::optional<NeighborQuery> neighborQuery(const void* /*fields*/, Blend /*blend*/) const override {
        if (targetIndex_) return std::nullopt;
        return NeighborQuery{.group = group_, .radius = everywhere, .isOwnGroup = true};
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        const std::optional<std::size_t> query = batch.parameters->goals[batch.goal].query;
        const NeighborSums* sums = query ? &batch.neighbors->sumsOf(batch, *query) : nullptr;
        pushEach(batch, push, [&](std::size_t member) {
            const auto& goal = batch.fields<Circle>(member);
            if (sums && sums->count[member] > 0)
                return pushRound(batch, member, goal, sums->offset.view()[member] / (sums->count[member] + 1), Vec3(0));
            const std::optional<QueryHit> target =
                targetIndex_ ? batch.context->nearest(*targetIndex_, batch.position(member), batch.id(member))
                             : std::nullopt;
            if (target)
                return pushRound(batch, member, goal, target->position - batch.position(member),
                                 batch.context->velocityOf(*target));
            batch.wantNothing(member);
            return Vec3(0);
        });
    }

    void drawGuide(const Guide& guide) const override {
        std::optional<Vec3> center = guide.targetOrNothing(targetIndex_);
        if (!targetIndex_) {
            Vec3 sum(0);
            for (std::size_t slot = 0; slot < guide.flock->count(); ++slot)
                sum += guide.flock->now[Members::Position][slot] - guide.pose.origin;
            center = guide.pose.origin + sum / float(guide.flock->count());
        }
        if (!center) return;
        const auto goal = guide.fields<Circle>();
        guide.debugLines->pen(LineStyle::Volume);
        guide.levelCircle(*center, goal.radius + goal.width / 2);
        if (goal.width > 0) guide.levelCircle(*center, std::max(goal.radius - goal.width / 2, 0.F));
    }

private:
    std::optional<std::size_t> targetIndex_;
    std::size_t group_ = 0;  ///< Its own flock, if it has no target.
};

}  // namespace

std::unique_ptr<Goal> Circle::compile(Linker& linker) const { return std::make_unique<CircleGoal>(*this, linker); }

}  // namespace covey
