#include "core/sim/checker.h"

#include <unordered_map>

#include "core/base/sort.h"
#include "core/base/workers.h"
#include "core/sim/states/decide.h"
#include "core/sim/world.h"

namespace covey {
namespace {

/// For one check: by the index of each member that has been there in its time, the first tick at which all its
/// conditions held.
using CheckTally = std::unordered_map<std::uint32_t, std::optional<std::int64_t>>;

std::span<const Check> checksOf(const ResolvedEntity& entity) {
    return entity->checks ? known(entity->checks).checks : std::span<const Check>();
}

double endOf(const Check& check, const Settings& settings) {
    return std::min<double>(check.to.value_or(everywhere), settings.duration);
}

bool countsNow(const Check& check, const World& world) {
    const Settings& settings = world.scene().settings;
    return !check.muted && world.tick() >= std::llround(check.from * settings.tickRate) &&
           world.tick() <= std::llround(endOf(check, settings) * settings.tickRate);
}

CheckResult resultOf(const ResolvedEntity& entity, const Check& check, const CheckTally& tally,
                     const Settings& settings) {
    CheckResult result{.entity = entity.id, .id = check.id, .from = check.from, .to = endOf(check, settings)};
    std::vector<std::int64_t> ticks;
    for (const auto& [index, countedAt] : tally)
        if (countedAt) ticks.push_back(*countedAt);
    const auto total = double(tally.size());
    result.share = total == 0 ? 0 : double(ticks.size()) / total;
    result.shortfall = std::max({check.atLeast - result.share, result.share - check.atMost, 0.0});
    result.passed = result.shortfall < 1e-12 && !check.hasUnknownCondition;
    if (result.passed) return result;
    const bool hasTooMany = result.share > check.atMost;
    for (const auto& [index, countedAt] : tally)
        if (countedAt.has_value() == hasTooMany) result.culprits.push_back(index);
    sortRange(result.culprits);
    sortRange(ticks);
    result.failedAt = hasTooMany ? double(ticks[std::size_t(check.atMost * total)]) / settings.tickRate : result.to;
    return result;
}

}  // namespace

struct Checker::Tallies {
    /// Copies the agents as they are shown, and surveys them as a tick does.
    void survey(const WorldState& present) {
        if (!shown || shown->plan != present.plan) shown = std::make_unique<WorldState>(present.plan);
        WorldState& copy = *shown;
        std::tie(copy.parameters, copy.tick, copy.routes, copy.messages, copy.cameras) =
            std::tie(present.parameters, present.tick, present.routes, present.messages, present.cameras);
        copy.parameters.beginTick();
        copy.flocks.clear();
        for (const Flock& flock : present.flocks) copy.flocks.emplace_back(flock.shown()).before = flock.shown().now;
        context.surveyForChecks(copy, workers);
    }

    void test(Batch& batch, const Frame& frame, const Check& check, const CheckPlan& plan, CheckTally& tally) {
        const MemberView members = known(frame.mindOf(batch.plan->entity));
        candidates.clear();
        for (std::size_t member = 0; member < batch.count; ++member) {
            if (members.isHidden(batch.first + member)) continue;
            const bool hasCounted = tally.try_emplace(batch.index(member)).first->second.has_value();
            if (!hasCounted && !check.hasUnknownCondition) candidates.push_back({member});
        }
        keepThoseWhoMeet(batch, plan.conditions, check.when, candidates);
        for (const Candidate& one : candidates) tally[batch.index(one.member)] = frame.world().tick();
    }

    std::map<std::pair<std::string, std::string>, CheckTally> byId;  ///< By the entity's id and the check's.
    std::unique_ptr<WorldState> shown;
    Workers workers{1};
    TickContext context;
    std::vector<Candidate> candidates;
    CommandBuffer ignored;
};

Checker::Checker() : tallies_(std::make_unique<Tallies>()) {}
Checker::~Checker() = default;

void Checker::observe(const World& world) {
    const WorldState& present = world.state();
    bool isSurveyed = false;
    for (std::size_t at = 0; at < present.flocks.size(); ++at) {
        const FlockPlan& plan = present.plan->flocks[at];
        const ResolvedEntity& entity = present.entity(plan.entity);
        for (std::size_t position = 0; position < plan.checks.size(); ++position) {
            const Check& check = checksOf(entity)[position];
            if (!countsNow(check, world)) continue;
            if (!std::exchange(isSurveyed, true)) tallies_->survey(present);
            Flock& flock = tallies_->shown->flocks[at];
            for (std::size_t first = 0; first < flock.count(); first += batchSize) {
                Batch batch{&plan,
                            &flock.parameters,
                            &entity,
                            &flock,
                            at,
                            first,
                            std::min(batchSize, flock.count() - first),
                            present.tick - world.scene().settings.firstTick(),
                            present.plan->dt,
                            SimdLevel::Scalar,
                            &tallies_->context,
                            &tallies_->ignored};
                batch.isOfCheck = true;
                tallies_->test(batch, Frame(world), check, plan.checks[position],
                               tallies_->byId[{entity.id, check.id}]);
            }
        }
    }
}

std::vector<CheckResult> Checker::results(const World& world) const {
    static const CheckTally nobody;
    std::vector<CheckResult> all;
    for (const EntityIndex index : world.scene().byId) {
        const ResolvedEntity& entity = world.parameters().entity(index);
        for (const Check& check : checksOf(entity)) {
            const auto tally = tallies_->byId.find({entity.id, check.id});
            if (!check.muted)
                all.push_back(resultOf(entity, check, tally == tallies_->byId.end() ? nobody : tally->second,
                                       world.scene().settings));
        }
    }
    return all;
}

}  // namespace covey
