#include "core/sim/compile/derive.h"

#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/goal.h"

namespace covey {

namespace {

Limits limitsIn(const State& state, const Agent& agent, double tickRate) {
    Limits limits{state.minSpeed.value_or(agent.minSpeed), state.maxSpeed.value_or(agent.maxSpeed),
                  state.maxAcceleration.value_or(agent.maxAcceleration)};
    // Where a state's speed contradicts the agent's other one, the state has its way.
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
        derived.hasDestination |= derived.goals[at].isActive && plan.goals[at].module->hasDestination();
    }
}

/// A tree for the nearest, a grid for a radius, and only totals where they are enough.
std::optional<float> cellSizeFor(const Reach& reach, std::span<const Reach> all) {
    if (reach.roster) return std::nullopt;
    if (reach.radius == everywhere)
        return reach.needsRepulsion || reach.cosHalfView ? std::optional(everywhere) : std::nullopt;
    float longest = 0;
    for (const Reach& other : all)
        if (other.group == reach.group && other.radius < everywhere) longest = std::max(longest, other.radius);
    return longest;
}

void deriveReaches(const Plan& world, const FlockPlan& plan, const ResolvedEntity& entity, FlockParameters& derived) {
    std::vector<Reach>& reaches = derived.reaches;
    reaches.clear();
    for (std::size_t goal = 0; goal < plan.goals.size(); ++goal) {
        std::optional<Reach> wanted = plan.goals[goal].module->reach(fieldsOf(plan.goals[goal], entity), plan.blend);
        if (!wanted) continue;
        reaches.reserve(plan.goals.size());
        wanted->wraps &= derived.bounds && derived.bounds->mode == BoundsMode::Wrap;
        derived.goals[goal].isActive &= wanted->radius * wanted->radius > stackedSquared;
        if (!derived.goals[goal].isActive) continue;
        // Totals serve only those that need no repulsion, so they share nothing with one that does.
        const auto isServedByTotals = [](const Reach& reach) { return !reach.roster && !cellSizeFor(reach, {}); };
        auto shared = std::ranges::find_if(reaches, [&](const Reach& other) {
            return other.group == wanted->group && other.roster == wanted->roster && other.nearest == wanted->nearest &&
                   other.radius == wanted->radius && other.cosHalfView == wanted->cosHalfView &&
                   other.wraps == wanted->wraps &&
                   (plan.order == Order::InTurn || isServedByTotals(other) == isServedByTotals(*wanted));
        });
        if (shared == reaches.end()) shared = reaches.insert(shared, *wanted);
        shared->needsRepulsion |= wanted->needsRepulsion;
        if (wanted->flow) shared->flow = wanted->flow;
        derived.goals[goal].reach = std::size_t(shared - reaches.begin());
    }

    derived.ownCellSize.reset();
    for (Reach& reach : reaches) {
        reach.cellSize = plan.order == Order::Together ? cellSizeFor(reach, reaches) : std::nullopt;
        reach.seesSelf = std::ranges::binary_search(world.groups[reach.group], known(world.flockOf[plan.entity]));
        reach.isOwnGrid = reach.isOwnGroup && reach.cellSize.value_or(everywhere) < everywhere;
        if (reach.isOwnGrid) derived.ownCellSize = reach.cellSize;
    }
    // A flock that looks only at shared grids and rosters still does so fastest in an order of its own.
    for (const Reach& reach : reaches)
        if (plan.isMany && !derived.ownCellSize && reach.cellSize.value_or(everywhere) < everywhere)
            derived.ownCellSize = reach.cellSize;
    derived.isSortedByTree = plan.isMany && !derived.ownCellSize &&
                             std::ranges::any_of(reaches, [](const Reach& reach) { return reach.roster.has_value(); });
}

void deriveFlock(const WorldState& world, Flock& flock) {
    const FlockPlan& plan = *flock.plan;
    const ResolvedEntity& entity = world.entity(plan.entity);
    FlockParameters& derived = flock.parameters;
    derived.agent = entity->agent.value_or(Agent{});
    derived.bounds = entity->bounds;
    derived.variety = plan.variety;
    if (plan.columns.footing) derived.walking = {derived.agent.stepHeight, sinCosDegrees(derived.agent.maxSlope)};

    derived.limits.clear();
    derived.clipSpeeds.clear();
    const std::optional<Appearance>& appearance = entity->appearance;
    for (const State& state : statesOf(plan, entity)) {
        derived.limits.push_back(limitsIn(state, derived.agent, world.plan->scene().settings.tickRate));
        const bool hasOwnClip = !state.clip.empty() || state.clipSpeed || !appearance;
        if (plan.columns.stride) derived.clipSpeeds.push_back(hasOwnClip ? state.clipSpeed : appearance->clipSpeed);
    }
    deriveWeights(plan, entity, derived);
    deriveReaches(*world.plan, plan, entity, derived);
}

NavMeasures navMeasuresOf(const WorldState& world, const FlockPlan& plan) {
    // Keys would build a mesh in every tick, so what they change counts as it is at time 0.
    const Parameters& now = world.parameters;
    const auto isVaried = [&](std::string_view key) { return now.isVariedByKeys(plan.entity, Agent::table(), key); };
    const bool hasKeyedBody =
        std::ranges::any_of(std::array{"radius", "sizeVariation", "stepHeight", "maxSlope"}, isVaried);
    const Agent agent = (hasKeyedBody ? world.plan->start : now).entity(plan.entity)->agent.value_or(Agent{});
    const Vec3 start = (now.isMovedByKeys(plan.entity) ? world.plan->start : now).entity(plan.entity).start.origin;

    const float radius = std::max(agent.radius * (1 + agent.sizeVariation), 0.01F);
    if (plan.columns.footing) {
        const Gait gait{agent.stepHeight, sinCosDegrees(std::max(agent.maxSlope, 1.F))};
        return {radius, gait.waist(radius) + radius, gait.step, gait.slope.cos};
    }
    // One that does not walk stays at the level where it starts, and only what reaches its middle stops it.
    const bool isUpright = agent.plane == Plane::Xy;
    return {radius, 1.2F * radius, 0.8F * radius, 1, start[isUpright ? 2 : 1] - radius, float(isUpright)};
}

void deriveNavMeshes(WorldState& world) {
    const FlockParameters* last = nullptr;
    for (Flock& flock : world.flocks) {
        if (!flock.plan->needsNavMesh) continue;
        FlockParameters& derived = flock.parameters;
        derived.navMeasures = navMeasuresOf(world, *flock.plan);
        derived.navMesh =
            last && last->navMeasures == derived.navMeasures ? last->navMesh : NavMesh::of(world, derived.navMeasures);
        last = &derived;
    }
}

}  // namespace

void Deriver::deriveAll(WorldState& world) {
    for (Flock& flock : world.flocks) deriveFlock(world, flock);
    deriveNavMeshes(world);
    world.routes.assign(world.plan->routes.size(), CopyOnWrite<Route>(nullptr));
    for (const auto& [route, position] : world.plan->routes)
        world.routes[position] = CopyOnWrite(
            std::make_shared<const Route>(corridorOf(world, route), known(world.entity(route.entity)->path).closed));
    // What keys can reach gets storage of its own now, and not in a tick.
    deriveChanged(world);
}

void Deriver::deriveChanged(WorldState& world) {
    const Plan& plan = *world.plan;
    bool hasNewNavigation = false;
    world.parameters.takeChanges([&](const Parameters::Change& change) {
        const ResolvedEntity& entity = world.entity(change.entity);
        if (const std::optional<std::size_t> at = plan.flockOf[change.entity]) {
            Flock& flock = world.flocks[*at];
            if (change.hasNewValues) deriveFlock(world, flock);
            hasNewNavigation |=
                flock.plan->needsNavMesh && navMeasuresOf(world, *flock.plan) != flock.parameters.navMeasures;
        }
        for (auto route = plan.routes.lower_bound({change.entity, false});
             route != plan.routes.end() && route->first.entity == change.entity; ++route)
            world.routes[route->second].edit().assign(corridorOf(world, route->first), known(entity->path).closed);
        if (const std::optional<std::size_t> at =
                world.drapes.empty() ? std::nullopt : positionIn(plan.cloths, change.entity)) {
            Drape& drape = world.drapes[*at];
            if (const Cloth& cloth = known(entity->cloth); drape.columns != cloth.columns || drape.rows != cloth.rows)
                drape = Drape(cloth, drape);
        }
        hasNewNavigation |= (change.hasNewPlace || change.hasNewSize) && NavMesh::holds(world, change.entity);
    });
    if (hasNewNavigation) deriveNavMeshes(world);
}

const Corridor& Deriver::corridorOf(const WorldState& world, const RoutePlan& route) {
    const ResolvedEntity& entity = world.entity(route.entity);
    const Mount mount = entity.geometryMount();
    known(entity->path).fillCorridor(mount.local, corridor_, scratch_);
    if (!route.isForward) {
        std::ranges::reverse(corridor_.line);
        std::ranges::reverse(corridor_.radii);
    }
    if (!mount.carrier)
        for (Vec3& point : corridor_.line) point *= Agent{.plane = route.plane}.freeAxes();
    return corridor_;
}

}  // namespace covey
