#include "core/sim/debug_view.h"

#include "core/base/math/trig.h"
#include "core/sim/context/wind_field.h"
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

/// Where a wind's arrows are, and how long one is at the wind's own speed.
struct WindArrows {
    std::vector<Vec3> points;
    float length = 0;
};

WindArrows arrowsThrough(const AffineTransform& space) {
    WindArrows arrows{.length = 0.3F * space.meanScale()};
    for (int at = 0; at < 27; ++at)
        arrows.points.push_back(space.point(Vec3(glm::ivec3(at % 3, at / 3 % 3, at / 9) - 1)));
    return arrows;
}

/// On rings at a vortex's radius and at twice that, at three heights. It draws the inner rings and the axis.
WindArrows arrowsRound(const AffineTransform& placement, const Wind& wind, DebugLines& debugLines) {
    const Vec3 axis = unitOr(placement.vector(wind.axis()), worldUp);
    const AffineTransform axes = AffineTransform::facing(placement.origin, axis, anyPerpendicular(axis));
    WindArrows arrows{.length = 0.6F * wind.radius};
    debugLines.pen(LineStyle::Faint).line(axes.origin, axes.point({0, 0, 4 * wind.radius}));
    for (const float height : {0.F, 2 * wind.radius, 4 * wind.radius}) {
        const float radius = wind.radius + wind.widening * height;
        debugLines.ellipse(axes.point({0, 0, height}), axes.x * radius, axes.y * radius);
        for (int at = 0; at < 12; ++at) {
            const SinCos turn = sinCosDegrees(30.0 * at);
            const float out = radius * float(1 + at % 2);
            arrows.points.push_back(axes.point({turn.cos * out, turn.sin * out, height}));
        }
    }
    return arrows;
}

/// Evenly along the middle of a wind's path. None if it has no path.
WindArrows arrowsAlong(const Frame& frame, EntityIndex entity) {
    const WorldState& world = frame.world().state();
    const WindPlan& plan = world.plan->winds[known(positionIn(world.plan->winds, entity, &WindPlan::entity))];
    if (!plan.path) return {};
    constexpr int count = 24;
    const ArcLengthPath& route = *world.routes[plan.route];
    const AffineTransform space = frame.place({world.entity(*plan.path).geometryAttachment().carrier, {}});
    WindArrows arrows{.length = 0.6F * route.length() / count};
    auto piece = route.pieces().begin();
    for (int at = 0; at < count; ++at) {
        const float distance = route.length() * (float(at) + 0.5F) / count;
        while (piece->end < distance) ++piece;
        arrows.points.push_back(space.point(piece->point + piece->direction * (distance - piece->start)));
    }
    return arrows;
}

/// Arrows of the air as it is now: where the wind's flow has its shape, or else through its volume or round it.
void drawWind(const Frame& frame, const View& view, EntityIndex index, const Wind& wind, DebugLines& debugLines) {
    const ResolvedEntity& entity = frame.entity(index);
    const AffineTransform placement = frame.place(entity.attachment);
    const std::optional<EntityIndex> zone = frame.scene().lookUp(entity, wind.volume);
    WindArrows arrows;
    if (wind.flow == WindFlow::Vortex) {
        arrows = arrowsRound(placement, wind, debugLines);
    } else if (wind.flow == WindFlow::Path) {
        arrows = arrowsAlong(frame, index);
    } else if (zone) {
        const Vec3 size = frame.entity(*zone)->volume.value_or(Volume{}).size;
        arrows = arrowsThrough(frame.placeOf(*zone) * AffineTransform::from({}, {}, size * 0.275F));
    } else {
        const float apart =
            wind.flow == WindFlow::Turbulence ? wind.eddySize / 2 : 140 * view.metersPerPixel(placement.origin);
        arrows = arrowsThrough(AffineTransform::from(placement.origin, {}, Vec3(apart)));
    }
    const float speed =
        wind.flow == WindFlow::Vortex ? glm::length(Vec3(wind.speed, wind.updraft, wind.inflow)) : wind.speed;
    WindField windField;
    windField.survey(frame.world().state());
    debugLines.pen(LineStyle::Trigger);
    for (const Vec3 point : arrows.points) {
        const Vec3 half = windField.velocityAt(point) * (arrows.length / 2 / std::max(speed, 0.1F));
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
    if (const std::optional<Wind>& wind = frame.entity(entity)->wind) drawWind(frame, view, entity, *wind, debugLines);
    const Flock* flock = frame.world().state().mindOf(entity);
    if (!flock || !slot) return;
    SolidsInPlace solids;
    solids.survey(frame.world().state());
    Guide guide(frame, view, flock->shown(), *slot, debugLines);
    guide.solids = &solids;
    drawGoals(guide);
    drawSenses(guide);
}

void drawSights(const Frame& frame, const View& view, std::span<const std::pair<EntityIndex, std::size_t>> members,
                DebugLines& debugLines) {
    SolidsInPlace solids;
    solids.survey(frame.world().state());
    for (const auto& [entity, slot] : members) {
        Guide guide(frame, view, frame.world().state().mindOf(entity)->shown(), slot, debugLines);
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
