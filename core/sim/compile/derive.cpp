#include "core/sim/compile/derive.h"

#include <glm/trigonometric.hpp>
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/states/think.h"
#include "core/sim/steering/goal.h"

namespace covey {

namespace {

void deriveWeights(const FlockPlan& plan, const ResolvedEntity& entity, FlockParameters& derived) {
    derived.goals.assign(plan.goals.size(), {});
    derived.weights.clear();
    derived.hasDestination = false;
    for (std::size_t at = 0; at < plan.goals.size(); ++at) {
        static const GoalBase controller;
        const std::optional<std::size_t> item = plan.goals[at].item;
        const GoalBase& goal = item ? *known(entity->behavior).goals[*item] : controller;
        for (const State& state : statesOf(entity)) {
            const auto own = state.weights.find(goal.id);
            derived.goals[at].isActive |=
                derived.weights.emplace_back(own == state.weights.end() ? goal.weight : float(own->second)) != 0;
        }
        if (derived.goals[at].isActive)
            derived.goals[at].route = plan.goals[at].module->routeRequest(fieldsOf(plan.goals[at], entity));
        derived.hasDestination |= derived.goals[at].isActive && plan.goals[at].module->hasDestination();
    }
}

void deriveRates(const ResolvedEntity& entity, FlockParameters& derived) {
    derived.rates.clear();
    const std::optional<StateMachine>& machine = entity->stateMachine;
    for (const Counter& counter : machine ? machine->counters : std::span<const Counter>()) {
        for (const State& state : statesOf(entity)) {
            const auto own = state.rates.find(counter.id);
            derived.rates.push_back(own == state.rates.end() ? counter.rate : own->second);
        }
    }
}

float largestOf(const Binding& radius, const Members& members) {
    double largest = 0;
    for (std::size_t slot = 0; slot < members.count(); ++slot) largest = std::max(largest, radius.at(members, slot));
    return float(largest);
}

/// A tree for the nearest, a grid for a radius, and only totals where they are enough.
std::optional<float> cellSizeFor(const NeighborQuery& query, std::span<const NeighborQuery> all) {
    if (query.targetIndex) return std::nullopt;
    if (query.radius == everywhere)
        return query.needsRepulsion || query.cosHalfView ? std::optional(everywhere) : std::nullopt;
    float longest = 0;
    for (const NeighborQuery& other : all)
        if (other.group == query.group && other.radius < everywhere) longest = std::max(longest, other.radius);
    return longest;
}

/// Which grid each query searches, and so how the flock is sorted.
void deriveGrids(const Plan& world, const FlockPlan& plan, FlockParameters& derived) {
    std::vector<NeighborQuery>& queries = derived.queries;
    derived.ownCellSize.reset();
    for (NeighborQuery& query : queries) {
        query.cellSize = plan.order == Order::Together ? cellSizeFor(query, queries) : std::nullopt;
        query.seesSelf = std::ranges::binary_search(world.groups[query.group], known(world.flockOf[plan.entity]));
        query.isOwnGrid = query.isOwnGroup && query.cellSize.value_or(everywhere) < everywhere;
        if (query.isOwnGrid) derived.ownCellSize = query.cellSize;
    }
    // A flock that looks only at shared grids and target indexes still does so fastest in an order of its own.
    for (const NeighborQuery& query : queries)
        if (plan.isMany && !derived.ownCellSize && query.cellSize.value_or(everywhere) < everywhere)
            derived.ownCellSize = query.cellSize;
    derived.isSortedByTree =
        plan.isMany && !derived.ownCellSize &&
        std::ranges::any_of(queries, [](const NeighborQuery& query) { return query.targetIndex.has_value(); });
}

void deriveQueries(const Plan& world, const Flock& flock, const ResolvedEntity& entity, FlockParameters& derived) {
    const FlockPlan& plan = *flock.plan;
    std::vector<NeighborQuery>& queries = derived.queries;
    queries.clear();
    for (std::size_t goal = 0; goal < plan.goals.size(); ++goal) {
        std::optional<NeighborQuery> wanted =
            plan.goals[goal].module->neighborQuery(fieldsOf(plan.goals[goal], entity), plan.blend);
        if (!wanted) continue;
        queries.reserve(plan.goals.size());
        if (wanted->ownRadius) wanted->radius = largestOf(*wanted->ownRadius, flock.now);
        wanted->wraps &= derived.bounds && derived.bounds->isPeriodic();
        derived.goals[goal].isActive &= wanted->radius * wanted->radius > stackedSquared;
        if (!derived.goals[goal].isActive) continue;
        // Totals serve only those that need no repulsion, so they share nothing with one that does.
        const auto isServedByTotals = [](const NeighborQuery& query) {
            return !query.targetIndex && !cellSizeFor(query, {});
        };
        auto shared = std::ranges::find_if(queries, [&](const NeighborQuery& other) {
            return other.group == wanted->group && other.targetIndex == wanted->targetIndex &&
                   other.nearest == wanted->nearest && other.radius == wanted->radius &&
                   other.ownRadius == wanted->ownRadius && other.cosHalfView == wanted->cosHalfView &&
                   other.wraps == wanted->wraps &&
                   (!other.needsRepulsion || !wanted->needsRepulsion ||
                    other.repulsionRadius == wanted->repulsionRadius) &&
                   (plan.order == Order::InTurn || isServedByTotals(other) == isServedByTotals(*wanted));
        });
        if (shared == queries.end()) shared = queries.insert(shared, *wanted);
        shared->needsRepulsion |= wanted->needsRepulsion;
        if (wanted->needsRepulsion) shared->repulsionRadius = wanted->repulsionRadius;
        if (wanted->flow) shared->flow = wanted->flow;
        derived.goals[goal].query = std::size_t(shared - queries.begin());
    }
    deriveGrids(world, plan, derived);
}

/// Spares a rule's count its own pass over the neighbors, if a goal's pass looks at least as far and can count for it.
/// Each pass can take one such count.
void shareCount(NeighborQuery& count, std::span<NeighborQuery> others) {
    const auto host = std::ranges::find_if(others, [&](const NeighborQuery& other) {
        return count.isOwnGrid && !count.wraps && other.isOwnGrid && other.radius >= count.radius &&
               !other.onlyCounts && !other.innerRadius;
    });
    if (host == others.end()) return;
    host->innerRadius = count.radius;
    count.countedBy = std::size_t(host - others.begin());
}

/// After the goals' queries, whose sums these may not change: a rule that drives nothing leaves the motion as it was.
void deriveTermQueries(const Plan& world, const FlockPlan& plan, const ResolvedEntity& entity,
                       FlockParameters& derived) {
    derived.termQueries.clear();
    for (const RulePlan& rule : plan.mind.rules) {
        for (std::size_t term = 0; term < rule.terms.size(); ++term) {
            std::optional<std::size_t>& position = derived.termQueries.emplace_back();
            std::optional<NeighborQuery> wanted =
                rule.terms[term]->neighborQuery(known(entity->rules).rules[rule.position].when[term].record());
            if (!wanted || wanted->radius * wanted->radius <= stackedSquared) continue;
            wanted->wraps = derived.bounds && derived.bounds->isPeriodic();
            const auto shared = std::ranges::find_if(derived.queries, [&](const NeighborQuery& other) {
                return other.group == wanted->group && other.radius == wanted->radius && !other.ownRadius &&
                       !other.cosHalfView && other.wraps == wanted->wraps;
            });
            position = std::size_t(shared - derived.queries.begin());
            if (shared != derived.queries.end()) continue;

            wanted->seesSelf =
                std::ranges::binary_search(world.groups[wanted->group], known(world.mindOf[plan.entity]));
            wanted->isOwnGrid = wanted->isOwnGroup && wanted->radius <= derived.ownCellSize.value_or(0);
            if (plan.order == Order::Together)
                wanted->cellSize = wanted->isOwnGrid ? derived.ownCellSize : wanted->radius;
            shareCount(*wanted, derived.queries);
            derived.queries.push_back(*wanted);
        }
    }
}

void deriveLocomotion(const FlockPlan& plan, const ResolvedEntity& entity, float dt, FlockParameters& derived) {
    derived.flight = plan.flies ? entity->flight : std::nullopt;
    derived.swimming = plan.swims() ? entity->swimming : std::nullopt;
    derived.maxPitch.reset();
    if (derived.swimming && derived.agent.plane == Plane::None)
        derived.maxPitch = sinCosDegrees(derived.swimming->maxPitch);
    const AnimalLocomotion* animal = derived.animal();
    derived.lag = (animal ? animal->reactionTime : 0) + (derived.flight ? derived.flight->rollSeconds() : 0);
    derived.shortestResponse = 2 * dt + 1.5F * derived.lag;
}

/// Turns spread among those that it aligns with or, failing that, among the first that it looks at nearby.
std::optional<std::size_t> copiedQueryOf(std::span<const NeighborQuery> queries) {
    std::optional<std::size_t> best;
    for (std::size_t at = 0; at < queries.size(); ++at)
        if ((queries[at].targetIndex || queries[at].cellSize.value_or(everywhere) < everywhere) &&
            (!best || (queries[at].flow && !queries[*best].flow)))
            best = at;
    return best;
}

/// A bird chooses its nearest once in its reaction time, and at least 20 times a second. That holds within its own
/// flock.
std::uint32_t ticksBetweenLooksOf(const FlockPlan& plan, const FlockParameters& flock, float dt) {
    if (!flock.flight || !flock.copiedQuery || !flock.isSortedByTree) return 1;
    const NeighborQuery& query = flock.queries[*flock.copiedQuery];
    if (!query.targetIndex || query.targetIndex != plan.ownTargetIndex || query.wraps) return 1;
    return std::max(std::uint32_t(std::min(flock.flight->reactionTime, 0.05F) / dt + 0.01F), 1U);
}

void deriveFlock(const WorldState& world, Flock& flock) {
    const FlockPlan& plan = *flock.plan;
    const ResolvedEntity& entity = world.entity(plan.entity);
    FlockParameters& derived = flock.parameters;
    derived.agent = entity->agent.value_or(Agent{});
    derived.bounds = entity->bounds;
    derived.variety = plan.variety;
    derived.speedOffset = Random(plan.variety).bits();
    if (plan.columns.footing)
        derived.walking = {derived.agent.stepHeight, sinCosDegrees(derived.agent.maxSlope),
                           derived.agent.height ? *derived.agent.height / std::max(derived.agent.radius, smallestWalker)
                                                : plan.drawnHeightInRadii};

    deriveLocomotion(plan, entity, world.plan->dt, derived);
    derived.writtenLimits.clear();
    derived.limits.clear();
    derived.clipSpeeds.clear();
    const std::optional<Appearance>& appearance = entity->appearance;
    for (const State& state : statesOf(entity)) {
        WrittenLimits& written = derived.writtenLimits.emplace_back(derived.agent, state);
        written.narrow(derived.flight, derived.swimming);
        derived.limits.push_back(written.at(world.plan->scene().settings.tickRate));
        const bool hasOwnClip = !state.clip.empty() || state.clipSpeed || !appearance;
        if (plan.columns.stride) derived.clipSpeeds.push_back(hasOwnClip ? state.clipSpeed : appearance->clipSpeed);
    }
    deriveRates(entity, derived);
    deriveWeights(plan, entity, derived);
    deriveQueries(*world.plan, flock, entity, derived);
    derived.copiedQuery = copiedQueryOf(derived.queries);
    derived.ticksBetweenLooks = ticksBetweenLooksOf(plan, derived, world.plan->dt);
    deriveTermQueries(*world.plan, plan, entity, derived);
}

}  // namespace

void Deriver::deriveAll(WorldState& world) {
    for (Flock& flock : world.flocks) deriveFlock(world, flock);
    world.routes.assign(world.plan->routes.size(), CopyOnWrite<ArcLengthPath>(nullptr));
    for (const auto& [route, position] : world.plan->routes)
        world.routes[position] = CopyOnWrite(std::make_shared<const ArcLengthPath>(
            corridorOf(world, route), known(world.entity(route.entity)->path).closed));
    // What keys can reach gets storage of its own now, and not in a tick.
    deriveChanged(world);
}

void Deriver::deriveChanged(WorldState& world) {
    const Plan& plan = *world.plan;
    for (Flock& flock : world.flocks)
        if (flock.plan->hasOwnRadii) deriveFlock(world, flock);
    world.parameters.takeChanges([&](const Parameters::Change& change) {
        const ResolvedEntity& entity = world.entity(change.entity);
        if (const auto at = plan.mindOf[change.entity]; at && change.hasNewValues)
            deriveFlock(world, world.flocks[*at]);
        for (auto route = plan.routes.lower_bound({change.entity, false});
             route != plan.routes.end() && route->first.entity == change.entity; ++route)
            world.routes[route->second].edit().assign(corridorOf(world, route->first), known(entity->path).closed);
        if (const std::optional<std::size_t> at =
                world.clothStates.empty() ? std::nullopt : positionIn(plan.cloths, change.entity)) {
            ClothState& clothState = world.clothStates[*at];
            if (const Cloth& cloth = known(entity->cloth);
                clothState.columns != cloth.columns || clothState.rows != cloth.rows)
                clothState = ClothState(cloth, clothState);
        }
    });
}

const Corridor& Deriver::corridorOf(const WorldState& world, const PathPlan& route) {
    const ResolvedEntity& entity = world.entity(route.entity);
    const Attachment attachment = entity.geometryAttachment();
    known(entity->path).fillCorridor(attachment.local, corridor_, scratch_);
    if (!route.isForward) corridor_.reverse();
    if (!attachment.carrier)
        for (Vec3& point : corridor_.line) point *= Agent{.plane = route.plane}.freeAxes();
    return corridor_;
}

}  // namespace covey
