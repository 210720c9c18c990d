#include "core/sim/explainer.h"

#include <fmt/format.h>

#include "core/base/workers.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/tick/advance_parameters.h"
#include "core/sim/tick/steer.h"
#include "core/sim/world.h"

namespace covey {
namespace {

std::string contentOf(const TickContext& context, const Recollection& memory, Vec3 from) {
    const std::optional<QueryHit> hit = context.find(memory);
    if (!hit) return "nothing";
    return fmt::format("{}, {:.1f} m away", hit->id == noMember ? "a place" : nameOf(context.world(), hit->id),
                       glm::distance(hit->position, from));
}

}  // namespace

struct Explainer::Scratch {
    Workers workers{1};
    Deriver deriver;
    TickContext context;
    SteeringScratch steering;
};

Explainer::Explainer() = default;
Explainer::~Explainer() = default;

std::optional<Explanation> Explainer::explain(const World& world, MemberId member) {
    const WorldState& present = world.state();
    const std::optional<std::size_t> at = present.plan->mindOf[member.entity];
    if (!at || !present.entity(member.entity)->hasMind() ||
        std::ranges::count(present.flocks[*at].index, member.index) == 0)
        return std::nullopt;
    if (!scratch_) scratch_ = std::make_unique<Scratch>();

    WorldState next(present.plan);
    std::tie(next.parameters, next.tick, next.flocks, next.routes, next.moves, next.messages) =
        std::tie(present.parameters, present.tick, present.flocks, present.routes, present.moves, present.messages);
    advanceParameters(next, scratch_->deriver);
    scratch_->context.survey(next, scratch_->workers, scratch_->steering.watch);

    Flock& flock = next.flocks[*at];
    const auto slot = std::size_t(std::ranges::find(flock.index, member.index) - flock.index.begin());
    Explanation explanation;
    CommandBuffer ignored;
    Batch batch{flock.plan,
                &flock.parameters,
                &next.entity(member.entity),
                &flock,
                *at,
                slot,
                1,
                next.tick - next.plan->scene().settings.firstTick(),
                next.plan->dt,
                SimdLevel::Scalar,
                &scratch_->context,
                &ignored};
    batch.explanation = &explanation;
    // In a flock that moves in turn, it sees the others where they are now.
    flock.now = flock.before;
    decide(batch, scratch_->steering);

    if (const std::optional<MachinePlan>& machine = flock.plan->machine)
        explanation.state = machine->states[flock.plan->stateOf(flock.before, slot)].id;
    // Counters and memories are shown as they are at this tick, as exports have them. Facts are those that it decides
    // by.
    const MindPlan& mind = flock.plan->mind;
    for (const auto& [name, column] : mind.values) {
        const bool isFact = explanation.numbers.size() >= mind.counters.size();
        explanation.numbers.push_back(
            {std::string(name), toNineDecimals((isFact ? flock.now : flock.before)[column][slot]), isFact});
    }
    for (const MemoryPlan& memory : mind.memories)
        explanation.memories.push_back(
            {known((*batch.entity)->stateMachine).memories[explanation.memories.size()].id,
             contentOf(scratch_->context, flock.before[memory.column][slot], batch.position(0))});
    return explanation;
}

}  // namespace covey
