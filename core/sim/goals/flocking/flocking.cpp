// Separate, align and cohere (Reynolds, 1987). Each is a function of a few sums over a member's neighbors, so goals
// that look at the same neighbors share one search.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/flocking/flocking_kernel.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

template <class Kind, FlockingRule Rule>
class NeighborGoal : public Goal {
public:
    NeighborGoal(const Kind& goal, Linker& linker) : group_(linker.group(goal.among)) {
        if (goal.neighbors == Neighbors::Nearest && linker.flock().order == Order::Together)
            targetIndex_ = linker.agents(goal.among);
    }

    std::optional<NeighborQuery> neighborQuery(const void* fields, Blend blend) const override {
        const Kind& goal = *static_cast<const Kind*>(fields);
        NeighborQuery wanted{.group = group_,
                             .targetIndex = targetIndex_,
                             .nearest = goal.neighbors == Neighbors::Nearest ? std::size_t(goal.count) : 0,
                             .radius = goal.neighbors == Neighbors::Radius ? goal.radius : everywhere,
                             .isOwnGroup = goal.among.empty(),
                             .needsRepulsion = Rule == FlockingRule::Separate && goal.response == Response::Natural,
                             .wraps = goal.response == Response::Natural};
        if (goal.neighbors == Neighbors::Radius) wanted.ownRadius = bindings.find("radius");
        if constexpr (Rule == FlockingRule::Separate)
            if (goal.neighbors == Neighbors::Nearest) wanted.repulsionRadius = goal.distance.value_or(everywhere);
        if (goal.viewAngle < 360) wanted.cosHalfView = sinCosDegrees(goal.viewAngle / 2).cos;
        if (Rule == FlockingRule::Align) wanted.flow = blend == Blend::Direction ? Members::Heading : Members::Velocity;
        return wanted;
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        const std::size_t query = known(batch.parameters->goals[batch.goal].query);
        pushFromNeighbors(batch, Rule, batch.fields<Kind>().response, batch.parameters->queries[query],
                          batch.neighbors->sumsOf(batch, query), push);
        if constexpr (Rule == FlockingRule::Cohere) scaleLengthwise(batch, batch.fields<Kind>().lengthwise, push);
        for (std::size_t member = 0; batch.wishes && member < batch.count; ++member)
            if (batch.fields<Kind>().response == Response::Natural && push.view()[member] == Vec3(0))
                batch.wantNothing(member);
    }

    void drawGuide(const Guide& guide) const override {
        const FlockParameters& flock = guide.flock->parameters;
        const NeighborQuery& query = flock.queries[known(flock.goals[guide.goal].query)];
        guide.debugLines->pen(LineStyle::Volume);
        guide.circle(query.radiusOf(guide.flock->now, guide.slot));
        if (query.cosHalfView)
            guide.cone(guide.fields<Kind>().viewAngle,
                       query.radius < everywhere ? query.radius : 8 * flock.agent.radius);
        if (query.targetIndex)
            guide.linesTo(
                guide.nearestOf(*query.targetIndex, query.nearest, everywhere, query.cosHalfView.value_or(-2)));
    }

private:
    std::size_t group_;
    std::optional<std::size_t> targetIndex_;
};

}  // namespace

std::unique_ptr<Goal> Separate::compile(Linker& linker) const {
    return std::make_unique<NeighborGoal<Separate, FlockingRule::Separate>>(*this, linker);
}

std::unique_ptr<Goal> Align::compile(Linker& linker) const {
    return std::make_unique<NeighborGoal<Align, FlockingRule::Align>>(*this, linker);
}

std::unique_ptr<Goal> Cohere::compile(Linker& linker) const {
    return std::make_unique<NeighborGoal<Cohere, FlockingRule::Cohere>>(*this, linker);
}

}  // namespace covey
