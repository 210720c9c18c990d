#include "core/sim/debug_view.h"

#include "core/sim/navigation/navigation.h"
#include "core/sim/states/decide.h"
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

void drawBehavior(Guide guide) {
    const Flock& flock = *guide.flock;
    const FlockPlan& plan = *flock.plan;
    const ResolvedEntity& entity = guide.world().entity(plan.entity);
    const std::size_t state = plan.stateOf(flock.now, guide.slot);
    if (plan.navigates) drawNavMesh(guide);
    for (guide.goal = 0; guide.goal < plan.goals.size(); ++guide.goal) {
        guide.item = fieldsOf(plan.goals[guide.goal], entity);
        if (flock.parameters.goals[guide.goal].isActive && flock.parameters.weightsOf(guide.goal)[state] != 0)
            plan.goals[guide.goal].module->drawGuide(guide);
    }
    if (!plan.machine) return;
    for (const std::size_t position : plan.machine->states[state].transitions) {
        const TransitionPlan& transition = plan.machine->transitions[position];
        for (std::size_t at = 0; at < transition.conditions.size(); ++at) {
            guide.item = known(entity->stateMachine).transitions[transition.position].when[at].record();
            guide.debugLines->pen(LineStyle::Trigger);
            transition.conditions[at]->drawGuide(guide);
        }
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
            if (id != self && lengthSquared(offset) < query.radius * query.radius &&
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
    if (const Flock* flock = frame.world().state().flockOf(entity); flock && slot)
        drawBehavior(Guide(frame, view, *flock, *slot, debugLines));
}

std::optional<std::vector<Vec3>> neighborsOf(const World& world, EntityIndex entity, std::size_t slot) {
    const Flock& flock = *world.state().flockOf(entity);
    const FlockParameters& parameters = flock.parameters;
    if (parameters.queries.empty()) return std::nullopt;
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
