#include "core/sim/compile/derive.h"

#include <glm/trigonometric.hpp>
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/goal.h"

namespace covey {

namespace {

StateLimits limitsIn(const State& state, const Agent& agent, double tickRate) {
    StateLimits limits{state.minSpeed.value_or(agent.minSpeed), state.maxSpeed.value_or(agent.maxSpeed),
                       state.maxAcceleration.value_or(agent.maxAcceleration)};
    // If a state's limit of speed conflicts with the agent's opposite limit, the state's wins.
    if (state.minSpeed) limits.maxSpeed = std::max(limits.maxSpeed, limits.minSpeed);
    limits.minSpeed = std::min(limits.minSpeed, limits.maxSpeed);
    if (const auto rate = state.maxTurnRate ? state.maxTurnRate : agent.maxTurnRate; rate && *rate < 180 * tickRate) {
        limits.turnRate = glm::radians(*rate);
        limits.maxTurn = sinCosDegrees(*rate / tickRate);
    }
    return limits;
}

/// A flock without a machine has one state, which overrides nothing.
std::span<const State> statesOf(const FlockPlan& plan, const ResolvedEntity& entity) {
    static const State only;
    return plan.machine ? std::span(known(entity->stateMachine).states) : std::span(&only, 1);
}

void deriveWeights(const FlockPlan& plan, const ResolvedEntity& entity, FlockParameters& derived) {
    derived.goals.assign(plan.goals.size(), {});
    derived.weights.clear();
    derived.hasDestination = false;
    for (std::size_t at = 0; at < plan.goals.size(); ++at) {
        static const GoalBase controller;
        const std::optional<std::size_t> item = plan.goals[at].item;
        const GoalBase& goal = item ? *known(entity->behavior).goals[*item] : controller;
        for (const State& state : statesOf(plan, entity)) {
            const auto own = state.weights.find(goal.id);
            derived.goals[at].isActive |=
                derived.weights.emplace_back(own == state.weights.end() ? goal.weight : own->second) != 0;
        }
        if (derived.goals[at].isActive)
            derived.goals[at].route = plan.goals[at].module->routeRequest(fieldsOf(plan.goals[at], entity));
        derived.hasDestination |= derived.goals[at].isActive && plan.goals[at].module->hasDestination();
    }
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

void deriveQueries(const Plan& world, const FlockPlan& plan, const ResolvedEntity& entity, FlockParameters& derived) {
    std::vector<NeighborQuery>& queries = derived.queries;
    queries.clear();
    for (std::size_t goal = 0; goal < plan.goals.size(); ++goal) {
        std::optional<NeighborQuery> wanted =
            plan.goals[goal].module->neighborQuery(fieldsOf(plan.goals[goal], entity), plan.blend);
        if (!wanted) continue;
        queries.reserve(plan.goals.size());
        wanted->wraps &= derived.bounds && derived.bounds->mode == BoundsMode::Wrap;
        derived.goals[goal].isActive &= wanted->radius * wanted->radius > stackedSquared;
        if (!derived.goals[goal].isActive) continue;
        // Totals serve only those that need no repulsion, so they share nothing with one that does.
        const auto isServedByTotals = [](const NeighborQuery& query) {
            return !query.targetIndex && !cellSizeFor(query, {});
        };
        auto shared = std::ranges::find_if(queries, [&](const NeighborQuery& other) {
            return other.group == wanted->group && other.targetIndex == wanted->targetIndex &&
                   other.nearest == wanted->nearest && other.radius == wanted->radius &&
                   other.cosHalfView == wanted->cosHalfView && other.wraps == wanted->wraps &&
                   (plan.order == Order::InTurn || isServedByTotals(other) == isServedByTotals(*wanted));
        });
        if (shared == queries.end()) shared = queries.insert(shared, *wanted);
        shared->needsRepulsion |= wanted->needsRepulsion;
        if (wanted->flow) shared->flow = wanted->flow;
        derived.goals[goal].query = std::size_t(shared - queries.begin());
    }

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
                           entity->walkerHeight() / std::max(derived.agent.radius, smallestWalker)};

    derived.limits.clear();
    derived.clipSpeeds.clear();
    const std::optional<Appearance>& appearance = entity->appearance;
    for (const State& state : statesOf(plan, entity)) {
        derived.limits.push_back(limitsIn(state, derived.agent, world.plan->scene().settings.tickRate));
        const bool hasOwnClip = !state.clip.empty() || state.clipSpeed || !appearance;
        if (plan.columns.stride) derived.clipSpeeds.push_back(hasOwnClip ? state.clipSpeed : appearance->clipSpeed);
    }
    deriveWeights(plan, entity, derived);
    deriveQueries(*world.plan, plan, entity, derived);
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
    world.parameters.takeChanges([&](const Parameters::Change& change) {
        const ResolvedEntity& entity = world.entity(change.entity);
        if (const auto at = plan.flockOf[change.entity]; at && change.hasNewValues)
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
    if (!route.isForward) {
        std::ranges::reverse(corridor_.line);
        std::ranges::reverse(corridor_.radii);
    }
    if (!attachment.carrier)
        for (Vec3& point : corridor_.line) point *= Agent{.plane = route.plane}.freeAxes();
    return corridor_;
}

}  // namespace covey
