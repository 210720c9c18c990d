// A member plans at each corner, and a few times a second in between, at a tick that its index staggers. Whatever
// happens, it hears `arrived` or `unreachable` in the end.

#include "core/sim/goals/navigate/navigator.h"

#include "core/sim/collision/confine.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/navigation/snapshots.h"
#include "core/sim/steering/obstacle_avoidance.h"

namespace covey {

namespace {

constexpr float secondsBetweenPlans = 0.4F;
/// For how long it gets nowhere before it hears `unreachable`.
constexpr float patienceSeconds = 10;
/// The same for one who waits while others are served, and for solid agents that do not walk, which cannot tell a queue
/// from a jam.
constexpr float longPatienceSeconds = 60;
/// The same for one who keeps moving but gets no nearer, as if it overshot a door again and again.
constexpr float circlingPatienceSeconds = 30;
/// One that has arrived counts for others only once it has stayed this long, and so is not about to leave.
constexpr float stayingSeconds = 0.5F;
/// Its route leads round the obstacles that stand still, however closely.
constexpr ObstacleAvoidance::Heed movingOnly = ObstacleAvoidance::Heed::Moving;

}  // namespace

Navigator::Navigator(const Batch& batch, std::size_t member, const TargetTraits& traits, Journey& journey)
    : batch_(&batch),
      goal_(&batch.fields<Navigate>(member)),
      traits_(&traits),
      journey_(&journey),
      walk_(batch.plan->columns.walk ? &batch.attribute(*batch.plan->columns.walk, member) : nullptr),
      member_(member),
      position_(batch.position(member)),
      radius_(std::max(batch.limits->radius[member], smallestWalker)) {}

Vec3 Navigator::offsetTo(Vec3 point) const { return flatOffset(*batch_, member_, point); }

float Navigator::cruisingSpeed() const {
    return std::min(batch_->limits->maxSpeed[member_], goal_->speed.value_or(everywhere));
}

Vec3 Navigator::rest() const {
    batch_->wantNothing(member_);
    return Vec3(0);
}

Vec3 Navigator::push() {
    const FlockPlan& flock = *batch_->plan;
    if (flock.machine && batch_->attribute(flock.machine->column, member_).ticks == 0) journey_->status = Status::Idle;
    batch_->attribute(known(flock.columns.hasRoute), member_) = true;
    if (flock.columns.crossing && batch_->attribute(*flock.columns.crossing, member_).isActive()) {
        journey_->needsRoute = true;
        return Vec3(0);
    }
    const auto ticksApart = std::max<std::uint32_t>(std::uint32_t(secondsBetweenPlans / batch_->dt), 1);
    const bool isDue = (std::uint32_t(batch_->tick) + batch_->index(member_)) % ticksApart == 0;
    const bool isLost = !journey_->hasSetOut();

    const bool hasPassed =
        journey_->end != Route::End::Target && glm::dot(offsetTo(journey_->corner), journey_->way) < journey_->passing;
    if (isLost || (isDue && needsFreshRoute(ticksApart)) || hasPassed || journey_->needsRoute) plan();
    // A marker that keys or a game move matters between plans only once it is close.
    constexpr float followRadii = 40;
    if (journey_->isFollowing && journey_->status != Status::Idle &&
        (traits_->hasAgents ||
         lengthSquared(journey_->target - position_) < followRadii * followRadii * radius_ * radius_))
        follow();
    noteHeadway();
    if (isDue) watchProgress(float(ticksApart) * batch_->dt);

    if (walk_) batch_->wishes[member_].isShutOut = journey_->status == Status::ShutOut;
    if (!journey_->hasSetOut()) return rest();
    if (journey_->status == Status::Joined && walk_) return rest();
    return journey_->end == Route::End::Target ? pushToEnd() : pushToCorner();
}

bool Navigator::needsFreshRoute(std::uint32_t ticksApart) const {
    // With a long, clear way to its corner and nothing new, it plans a quarter as often.
    const FlockNavigation& navigation = batch_->flock->navigation;
    const std::int64_t age =
        batch_->context->world().tick - std::max(navigation.adoptedAt, navigation.goals[batch_->goal].plannedAt);
    return !walk_ || walk_->walls[0].out != Vec2(0) || age < ticksApart || goal_->range ||
           journey_->status != Status::OnItsWay ||
           (std::uint32_t(batch_->tick) + batch_->index(member_)) / ticksApart % 4 == 0;
}

void Navigator::become(Status next) const {
    const auto eventOf = [](Status status) -> std::string_view {
        if (status == Status::There || status == Status::Joined) return "arrived";
        return status == Status::Idle || status == Status::OnItsWay ? "" : "unreachable";
    };
    const std::string_view event = eventOf(next);
    if (eventOf(std::exchange(journey_->status, next)) == event) return;
    if (!event.empty()) batch_->reportToSelf(member_, event);
    journey_->anchor = position_;
    journey_->stall = 0;
    if (const std::optional<Column<Stay>> stay = batch_->plan->columns.stay)
        batch_->attribute(*stay, member_) =
            event == "arrived" ? Stay{journey_->target, position_, std::uint32_t(batch_->tick) + 1} : Stay{};
}

void Navigator::follow() const {
    const std::optional<QueryHit> hit =
        batch_->context->nearest(traits_->targetIndex, journey_->target, batch_->id(member_));
    // The target that it had is gone if the nearest to that place is not about as far as it could have moved.
    const float moved = hit ? glm::distance(hit->position, journey_->target) : 0;
    if (!hit || (moved > 0 && moved > radius_ + 2 * glm::length(batch_->context->velocityOf(*hit)) * batch_->dt)) {
        journey_->needsRoute = true;
        return;
    }
    journey_->target = hit->position;
    if (journey_->end == Route::End::Target && journey_->status != Status::ShutOut)
        journey_->corner = hit->position + journey_->shortfall;
    const Flock* quarry = batch_->context->world().flockOf(hit->id);
    journey_->contact =
        quarry && quarry->plan->isSolid && batch_->plan->isSolid ? radius_ + batch_->context->radiusOf(*hit) : 0;
    if (walk_) batch_->wishes[member_].quarry = hit->id;
}

void Navigator::plan() const {
    static thread_local Route route;
    const bool isNew = !journey_->hasSetOut();
    // An edit may have made it no longer solid.
    if (journey_->status == Status::Joined && !batch_->plan->columns.stay) journey_->status = Status::There;
    if (journey_->status == Status::Joined && !journey_->needsRoute) {
        const Stay& stay = batch_->attribute(known(batch_->plan->columns.stay), member_);
        if (glm::distance(stay.target, journey_->target) < 3 * radius_ &&
            glm::distance(stay.place, position_) < 20 * radius_)
            return;
    }
    journey_->needsRoute = false;
    RouteFinder& finder = batch_->navigation->finderFor(batch_->flockIndex, batch_->goal, radius_);
    RouteQuery query{
        walk_ ? atHeight(pointOf(position_), *batch_->attribute(known(batch_->plan->columns.footing), member_))
              : position_,
        isNew ? Vec3(0) : journey_->way};
    // In a crowd each takes corners as wide as it likes, so that they use the whole width of a door or a stair.
    if (walk_)
        query.berth += std::min(40 * walk_->density * radius_ * radius_, 1.F) * 6 *
                       batch_->plan->pathNoise.of(batch_->index(member_)).unit();
    if (isNew || goal_->tracks) {
        if (!chooseTarget(finder, query, route)) return;
    } else {
        routeTo({.position = journey_->target, .reach = journey_->targetReach}, finder, query, route);
    }
    if (isNew) {
        journey_->anchor = position_;
        journey_->stall = 0;
        if (const std::optional<Column<Stay>> stay = batch_->plan->columns.stay) batch_->attribute(*stay, member_) = {};
    }
    take(route);
}

void Navigator::routeTo(const NavTarget& target, RouteFinder& finder, const RouteQuery& query, Route& route) const {
    const Destination& destination = *batch_->flock->navigation.goals[batch_->goal].destination;
    // The flock's own search will do if it leads there.
    const bool isShared = destination.targets.size() <= 64 && std::ranges::count(destination.targets, target) > 0;
    if (!isShared || !finder.toNearest(query, destination.targets.size() == 1 ? &target : nullptr, route) ||
        route.target != target)
        finder.toTarget(query, target, route);
}

namespace {

NavTarget navTargetOf(const WorldState& world, const QueryHit& hit) {
    return {.position = hit.position, .reach = hit.id == noMember ? 0 : reachOfTarget(world, hit.id.entity)};
}

}  // namespace

bool Navigator::chooseTarget(RouteFinder& finder, const RouteQuery& query, Route& route) const {
    const TickContext& context = *batch_->context;
    const FlockNavigation::OfGoal& state = batch_->flock->navigation.goals[batch_->goal];
    const MemberId self = batch_->id(member_);
    const float range = goal_->range.value_or(everywhere);
    const std::optional<QueryHit> nearest = context.nearest(traits_->targetIndex, position_, self);
    journey_->isFollowing = false;
    journey_->contact = 0;
    if (!nearest) {
        // It goes to where the target last was. A new journey does so only if it is meant to search there.
        const bool isNew = !journey_->hasSetOut();
        if (isNew && (goal_->tracks || !state.lastPlace)) {
            become(goal_->range ? Status::Idle : Status::NoTarget);
            return false;
        }
        routeTo({.position = isNew ? state.lastPlace.value_or(position_) : journey_->target}, finder, query, route);
        return true;
    }
    if (!traits_->hasPaths && glm::distance(nearest->position, position_) >= range) {
        journey_->status = Status::Idle;
        return false;
    }

    const NavTarget inLine = navTargetOf(context.world(), *nearest);
    const bool mayBeInSight = !traits_->hasPaths && (journey_->end == Route::End::Target ||
                                                     journey_->status == Status::Idle || traits_->hasAgents);
    bool isFound = !traits_->includesOwnFlock && finder.toNearest(query, mayBeInSight ? &inLine : nullptr, route);
    if (isFound && !route.target.isOnPath) {
        // The flock's search is a moment old, so its target may have moved on, or be gone.
        const QueryHit hit = context.nearest(traits_->targetIndex, route.target.position, self).value_or(*nearest);
        const float age = float(context.world().tick - state.plannedAt) * batch_->dt;
        isFound = glm::distance(hit.position, route.target.position) <=
                      radius_ + 2 * age * glm::length(context.velocityOf(hit)) &&
                  glm::distance(hit.position, position_) < range;
        route.target.position = hit.position;
    }
    if (!isFound) {
        const std::vector<NavTarget>& targets = state.destination->targets;
        const auto distanceTo = [&](const NavTarget& target) { return lengthSquared(target.position - position_); };
        finder.toTarget(
            query, traits_->hasPaths && !targets.empty() ? std::ranges::min(targets, {}, distanceTo) : inLine, route);
    }
    if (glm::distance(route.target.position, position_) >= range) {
        journey_->status = Status::Idle;
        return false;
    }
    journey_->isFollowing = goal_->tracks && !route.target.isOnPath;
    return true;
}

void Navigator::take(const Route& route) const {
    Journey& journey = *journey_;
    journey.target = route.target.position;
    journey.targetReach = route.target.reach;
    journey.shortfall = route.shortfall;
    journey.end = route.corners.size() == 1 ? route.end : Route::End::Further;
    journey.corner =
        journey.end == Route::End::Target && route.reaches ? journey.target + route.shortfall : route.corners.front();
    journey.exit = route.exit;
    journey.onward = route.onward;
    const Vec3 offset =
        offsetTo(journey.corner) * (batch_->parameters->agent.plane == Plane::None ? Vec3(1, 0, 1) : Vec3(1));
    const float distance = glm::length(offset);
    const float step = glm::length(batch_->velocity(member_)) * batch_->dt;
    journey.way = unitOr(offset, Vec3(0));
    journey.passing = std::min(0.5F * radius_ + step, distance / 2);

    const bool staysArrived = (journey.status == Status::There || journey.status == Status::Joined) &&
                              distance - goal_->stopDistance < 3 * radius_ && journey.end == Route::End::Target;
    if (!route.reaches)
        become(Status::ShutOut);
    else if (journey.status != Status::Stalled && !staysArrived)
        become(Status::OnItsWay);

    const std::optional<Column<Crossing>> crossing = batch_->plan->columns.crossing;
    if (journey.end != Route::End::Link || !crossing) return;
    journey.passing = 0.5F * radius_ + step;
    if (distance <= radius_ + step) startCrossing(*batch_, member_, route.link);
}

bool Navigator::wrapsBeforeCorner() const {
    const std::optional<Bounds>& bounds = batch_->parameters->bounds;
    if (!bounds || bounds->mode != BoundsMode::Wrap) return false;
    const Aabb box = allowedBy(batch_->parameters->agent, *bounds, batch_->context->centerOfBounds(*batch_->flock));
    const float slack = journey_->end == Route::End::Target ? radius_ + std::max(goal_->stopDistance, journey_->contact)
                                                            : journey_->passing;
    return box.squaredTo(position_ + offsetTo(journey_->corner)) > slack * slack;
}

void Navigator::noteHeadway() const {
    Journey& journey = *journey_;
    const Vec3 velocity = batch_->velocity(member_);
    if (!wrapsBeforeCorner())
        journey.headway += glm::dot(velocity, unitOr(offsetTo(journey.corner), Vec3(0))) * batch_->dt;
    if (!journey.isTrying() || journey.headway > 3 * radius_)
        journey.headway = journey.circling = 0;
    else if (16 * lengthSquared(velocity) > cruisingSpeed() * cruisingSpeed())
        journey.circling += batch_->dt;
}

void Navigator::watchProgress(float seconds) const {
    Journey& journey = *journey_;
    const bool isTrying = journey.isTrying();
    const bool isCircling = journey.circling > circlingPatienceSeconds;
    // One that has only just got there may be held off the very point by those who came before.
    if ((isTrying || journey.status == Status::There) && joinsArrivals()) become(Status::Joined);
    journey.standsBack = journey.status == Status::ShutOut && isInTheWay() ? 1 : 0;

    if (!isTrying || glm::distance(position_, journey.anchor) >= std::min(3 * radius_, cruisingSpeed())) {
        journey.anchor = position_;
        journey.stall = 0;
        if (journey.status == Status::Stalled && !isCircling) become(Status::OnItsWay);
    } else {
        // While the queue ahead gets anywhere, so will it.
        journey.stall = std::min(journey.stall + seconds, walk_ ? walk_->stallAhead + seconds / 4 : everywhere);
    }
    const float patience = batch_->plan->isSolid && (!walk_ || goal_->queues) ? longPatienceSeconds : patienceSeconds;
    if (journey.status == Status::OnItsWay && (journey.stall > patience || isCircling)) become(Status::Stalled);
    if (!walk_) return;
    walk_->stall = journey.status == Status::Stalled ? everywhere : journey.stall;
    // For as long as it is served, the queue behind it gets nowhere.
    if (const auto stay = batch_->plan->columns.stay; stay && goal_->queues && journey.status == Status::There)
        walk_->stall = float(std::uint32_t(batch_->tick + 1) - batch_->attribute(*stay, member_).since) * batch_->dt;
    if (float(batch_->context->world().tick - batch_->flock->navigation.adoptedAt) * batch_->dt < seconds)
        walk_->edgeRoom = 0;
}

template <class Holds>
bool Navigator::isAnyNear(float reach, const Holds& holds) const {
    const Crowd& crowd = batch_->context->crowd();
    bool isFound = false;
    crowd.grid().search(
        Aabb{position_, position_}.grown(reach), 1, INT32_MIN, [&](const BodyGrid::Entry& entry, int /*rank*/) {
            const Vec3 offset = entry.position - position_;
            isFound = glm::length(offset) <= reach + entry.radius && holds(crowd.bodies()[entry.body], offset);
            return !isFound;
        });
    return isFound;
}

const Stay* Navigator::stayAtTarget(const Crowd::Body& body) const {
    const Flock& flock = *batch_->context->world().flockOf(body.id.entity);
    if (!flock.plan->columns.stay || body.id == batch_->id(member_)) return nullptr;
    const Stay& stay = flock.before[*flock.plan->columns.stay][body.slot];
    return stay.since > 0 && glm::distance(stay.target, journey_->target) < 3 * radius_ ? &stay : nullptr;
}

bool Navigator::isTargetTaken() const {
    return isAnyNear(10 * radius_ + goal_->stopDistance, [&](const Crowd::Body& body, Vec3 offset) {
        const Stay* stay = stayAtTarget(body);
        return stay && glm::distance(stay->place, position_ + offset) < 3 * radius_;
    });
}

bool Navigator::joinsArrivals() const {
    const bool isHeldUp = walk_ ? walk_->aim.x < 0.6F : glm::length(batch_->velocity(member_)) < 0.5F * cruisingSpeed();
    // Beyond the room that the whole flock would need, it first tries to get round them. Otherwise a single file would
    // stop as a line.
    const float room = radius_ * (2 + 1.3F * std::sqrt(float(batch_->flock->count())));
    if (!batch_->plan->columns.stay || goal_->queues || (!isHeldUp && journey_->stall < 3) ||
        (glm::length(offsetTo(journey_->target)) > room + goal_->stopDistance && journey_->stall < 1.5F))
        return false;
    const Vec3 way = offsetTo(journey_->corner);
    return isAnyNear(2 * radius_, [&](const Crowd::Body& body, Vec3 offset) {
        const Stay* stay = glm::dot(offset, way) > 0 ? stayAtTarget(body) : nullptr;
        return stay && float(std::uint32_t(batch_->tick + 1) - stay->since) * batch_->dt >= stayingSeconds &&
               glm::distance(stay->place, position_ + offset) < 20 * radius_ &&
               glm::length(body.velocity) < 0.3F * cruisingSpeed() &&
               !batch_->context->solids().hides(position_, position_ + offset, batch_->plan->entity, body.id.entity);
    });
}

// One that is too large for a gap would plug it, for that is as near as it can get.
bool Navigator::isInTheWay() const {
    const Vec3 toCorner = offsetTo(journey_->corner);
    return walk_ && batch_->plan->isSolid && glm::length(toCorner) < 12 * radius_ &&
           isAnyNear(
               20 * radius_,
               [&](const Crowd::Body& body, Vec3 offset) {
                   const Flock& flock = *batch_->context->world().flockOf(body.id.entity);
                   return body.walks && !body.isShutOut && flock.parameters.radiusOf(body.id.index) < radius_ &&
                          glm::dot(body.way, levelPart(unitOr(toCorner - offset, Vec3(0)))) > 0.7F;
               });
}

Vec3 Navigator::pushToEnd() const {
    const Vec3 offset = offsetTo(journey_->corner);
    const bool isShutOut = journey_->status == Status::ShutOut;
    float shortBy = isShutOut ? 0 : std::max(goal_->stopDistance - glm::length(journey_->shortfall), 0.F);
    // Further to leave than to arrive, so that a jostle is no new arrival.
    const float left = glm::length(offset) - std::max(shortBy, journey_->contact);
    if (isShutOut && journey_->standsBack != 0)
        return left > 8 * radius_
                   ? rest()
                   : pushToward(*batch_, member_, unitOr(-offset, -batch_->heading(member_)), cruisingSpeed() / 2);
    const bool waitsItsTurn =
        goal_->queues && journey_->status != Status::There && left < 8 * radius_ && isTargetTaken();
    if (waitsItsTurn) shortBy += 3 * radius_;
    if (!isShutOut && !waitsItsTurn && journey_->status != Status::Joined && left < radius_) become(Status::There);
    if (journey_->status == Status::There && left > 3 * radius_) become(Status::OnItsWay);
    batch_->headFor(member_, traits_->stream, glm::length(offset));
    return pushToRest(*batch_, member_, offset, Vec3(0), shortBy, response(), goal_->speed.value_or(everywhere),
                      movingOnly);
}

Vec3 Navigator::pushToCorner() const {
    const SpeedBudget budget = speedBudgetOf(*batch_, member_, response());
    Vec3 offset = offsetTo(journey_->corner);
    if (batch_->parameters->agent.plane == Plane::None) {
        offset.y = 0;
        offset.y = offsetTo(journey_->target).y * glm::length(offset) / (glm::length(offsetTo(journey_->target)) + 1);
    }
    const float distance = glm::length(offset);
    batch_->headFor(member_, traits_->stream, distance + journey_->onward);
    const Vec3 direction = unitOr(offset, Vec3(0));
    // It slows for a corner so that it swings wide by about its radius.
    const float straightness = journey_->exit == Vec3(0) ? 1 : std::max(glm::dot(direction, journey_->exit), 0.F);
    const float cornering =
        std::sqrt(2 * budget.acceleration * radius_ / std::max(1 - straightness * straightness, 1e-6F));
    const float speed = std::min(cruisingSpeed(), cornering + budget.toStopIn(distance));
    return pushToward(*batch_, member_, wayRound(*batch_, member_, direction, speed, distance, movingOnly), speed,
                      response());
}

}  // namespace covey
