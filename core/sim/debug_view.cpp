#include "core/sim/debug_view.h"

#include "core/sim/navigation/navigation.h"
#include "core/sim/states/decide.h"
#include "core/sim/states/think.h"
#include "core/sim/steering/goal.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

void drawCameraTargets(const Frame& frame, EntityIndex entity, DebugLines& debugLines) {
    const WorldState& world = frame.world().state();
    const std::optional<std::size_t> at = positionIn(world.plan->cameras, entity, &CameraPlan::entity);
    if (!at) return;
    const CameraPlan& camera = world.plan->cameras[*at];
    const CameraRig::Focus& focus = world.cameras[*at].now;
    if (!camera.followed.empty()) debugLines.pen(LineStyle::Faint).line(frame.placeOf(entity).origin, focus.followed);
    if (!camera.watched.empty()) debugLines.pen(LineStyle::Volume).line(frame.placeOf(entity).origin, focus.watched);
}

/// Arrows of the air as it is now, round the wind or through its volume.
void drawWind(const Frame& frame, const View& view, const ResolvedEntity& entity, const Wind& wind,
              DebugLines& debugLines) {
    const Vec3 origin = frame.place(entity.attachment).origin;
    AffineTransform space = AffineTransform::from(origin, {}, Vec3(140 * view.metersPerPixel(origin)));
    if (const std::optional<EntityIndex> zone = frame.scene().lookUp(entity, wind.volume))
        space = frame.placeOf(*zone) *
                AffineTransform::from({}, {}, frame.entity(*zone)->volume.value_or(Volume{}).size * 0.275F);
    WindField windField;
    windField.survey(frame.world().state());
    debugLines.pen(LineStyle::Trigger);
    for (int at = 0; at < 27; ++at) {
        const Vec3 point = space.point(Vec3(glm::ivec3(at % 3, at / 3 % 3, at / 9) - 1));
        const Vec3 half = windField.velocityAt(point) * (0.15F * space.meanScale() / std::max(wind.speed, 0.1F));
        if (half != Vec3(0)) debugLines.arrow(point - half, point + half, view);
    }
}

/// Only round the member, since tiles are built where they are asked for.
void drawNavMesh(const Guide& guide) {
    constexpr double radiiShown = 100;
    const float radius = guide.flock->parameters.radiusOf(guide.flock->index[guide.slot]);
    const std::shared_ptr<const NavMesh> mesh = presentMesh(guide.world(), *guide.flock, radius);
    const NavMeasures& measures = mesh->measures();
    for (const auto& [from, to, isPortal] :
         mesh->edgesNear(pointOf(measures.swapped(guide.pose.origin)), radiiShown * measures.radius))
        if (!isPortal)
            guide.debugLines->pen(LineStyle::Prediction, 1).line(measures.swapped(from), measures.swapped(to));
}

/// What its conditions, terms and memories go by.
void drawSenses(Guide& guide) {
    const FlockPlan& plan = *guide.flock->plan;
    const ResolvedEntity& entity = guide.world().entity(plan.entity);
    const auto draw = [&](const auto& module, const void* fields) {
        guide.take(fields, module.bindings);
        guide.debugLines->pen(LineStyle::Trigger);
        module.drawGuide(guide);
    };
    for (const std::size_t position : plan.machine
                                          ? plan.machine->states[plan.stateOf(guide.flock->now, guide.slot)].transitions
                                          : std::span<const std::size_t>()) {
        const TransitionPlan& transition = known(plan.machine).transitions[position];
        for (std::size_t at = 0; at < transition.conditions.size(); ++at)
            draw(*transition.conditions[at],
                 known(entity->stateMachine).transitions[transition.position].when[at].record());
    }
    for (const RulePlan& rule : plan.mind.rules)
        for (std::size_t at = 0; at < rule.terms.size(); ++at)
            draw(*rule.terms[at], known(entity->rules).rules[rule.position].when[at].record());
    for (std::size_t at = 0; at < plan.mind.memories.size(); ++at) {
        const MemoryPlan& memory = plan.mind.memories[at];
        guide.take(&known(entity->stateMachine).memories[at], memory.bindings);
        guide.debugLines->pen(LineStyle::Trigger);
        if (memory.seen) guide.sight(guide.fields<Memory>().viewAngle, guide.fields<Memory>().distance);
        if (const Recollection& content = guide.flock->now[memory.column][guide.slot];
            content.kind == Recollection::Kind::Place && !guide.drawsOnlySight)
            guide.debugLines->pen(LineStyle::Trigger, 10).dot(content.place);
    }
}

void drawGoals(Guide& guide) {
    const Flock& flock = *guide.flock;
    const FlockPlan& plan = *flock.plan;
    const std::size_t state = plan.stateOf(flock.now, guide.slot);
    if (plan.navigates) drawNavMesh(guide);
    for (guide.goal = 0; guide.goal < plan.goals.size(); ++guide.goal) {
        const GoalPlan& goal = plan.goals[guide.goal];
        guide.take(fieldsOf(goal, guide.world().entity(plan.entity)), goal.module->bindings);
        if (flock.parameters.goals[guide.goal].isActive && flock.parameters.weightsOf(guide.goal)[state] != 0)
            goal.module->drawGuide(guide);
    }
}

struct Neighbor {
    float squared;
    MemberId id;
    Vec3 position;
};

std::vector<Neighbor> neighborsBy(const WorldState& world, const NeighborQuery& query, const Flock& own,
                                  std::size_t ownSlot) {
    const MemberId self{std::uint32_t(own.plan->entity), own.index[ownSlot]};
    const Vec3 position = own.now[Members::Position][ownSlot];
    const std::optional<PeriodicBox> box = world.periodicBoxOf(own, query);
    std::vector<Neighbor> found;
    for (const std::size_t at : world.plan->groups[query.group]) {
        const Flock& flock = world.flocks[at];
        for (std::size_t slot = 0; slot < flock.count(); ++slot) {
            const Vec3 image = nearestImage(box, position, flock.now[Members::Position][slot]);
            const Vec3 offset = image - position;
            const MemberId id{std::uint32_t(flock.plan->entity), flock.index[slot]};
            if (id != self && glm::length(offset) < query.radiusOf(own.now, ownSlot) &&
                glm::dot(offset, own.now[Members::Heading][ownSlot]) >=
                    query.cosHalfView.value_or(-2) * glm::length(offset))
                found.push_back({lengthSquared(offset), id, image});
        }
    }
    if (query.nearest == 0 || found.size() <= query.nearest) return found;
    std::ranges::nth_element(found, found.begin() + std::ptrdiff_t(query.nearest), {},
                             [](const Neighbor& one) { return std::pair(one.squared, one.id); });
    found.resize(query.nearest);
    return found;
}

}  // namespace

void drawInternals(const Frame& frame, const View& view, EntityIndex entity, std::optional<std::size_t> slot,
                   DebugLines& debugLines) {
    drawCameraTargets(frame, entity, debugLines);
    if (const std::optional<Wind>& wind = frame.entity(entity)->wind)
        drawWind(frame, view, frame.entity(entity), *wind, debugLines);
    const Flock* flock = frame.world().state().mindOf(entity);
    if (!flock || !slot) return;
    SolidsInPlace solids;
    solids.survey(frame.world().state());
    Guide guide(frame, view, *flock, *slot, debugLines);
    guide.solids = &solids;
    drawGoals(guide);
    drawSenses(guide);
}

void drawSights(const Frame& frame, const View& view, std::span<const std::pair<EntityIndex, std::size_t>> members,
                DebugLines& debugLines) {
    SolidsInPlace solids;
    solids.survey(frame.world().state());
    for (const auto& [entity, slot] : members) {
        Guide guide(frame, view, *frame.world().state().mindOf(entity), slot, debugLines);
        guide.solids = &solids;
        guide.drawsOnlySight = true;
        drawSenses(guide);
    }
}

std::optional<std::vector<Vec3>> neighborsOf(const World& world, EntityIndex entity, std::size_t slot) {
    const Flock& flock = *world.state().mindOf(entity);
    const FlockParameters& parameters = flock.parameters;
    if (std::ranges::all_of(parameters.queries, &NeighborQuery::onlyCounts)) return std::nullopt;
    std::map<MemberId, Vec3> all;
    for (std::size_t goal = 0; goal < parameters.goals.size(); ++goal) {
        const std::optional<std::size_t> query = parameters.goals[goal].query;
        if (!query || parameters.weightsOf(goal)[flock.plan->stateOf(flock.now, slot)] == 0) continue;
        for (const Neighbor& one : neighborsBy(world.state(), parameters.queries[*query], flock, slot))
            all[one.id] = one.position;
    }
    std::vector<Vec3> positions;
    positions.reserve(all.size());
    for (const auto& [id, position] : all) positions.push_back(position);
    return positions;
}

}  // namespace covey
