#include "core/sim/goals/paths/stops.h"

#include "core/sim/context/tick_context.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// One that cannot get onto a stop, since something stands there, begins its wait after this long.
constexpr float approachPatienceSeconds = 6;

}  // namespace

ArcLengthPath::Stop StopVisitor::stop() const {
    const std::span stops = following_->route->stops();
    return patrol_->stop < stops.size() ? stops[patrol_->stop] : following_->route->end();
}

void StopVisitor::aim(bool isLeaving) const {
    const ArcLengthPath& route = *following_->route;
    const std::span stops = route.stops();
    const auto next = isLeaving ? std::ranges::upper_bound(stops, progress(), {}, &ArcLengthPath::Stop::distance)
                                : std::ranges::lower_bound(stops, progress(), {}, &ArcLengthPath::Stop::distance);
    const bool laps = next == stops.end() && route.isClosed() && !stops.empty();
    *patrol_ = {.stop = laps ? 0 : std::uint32_t(next - stops.begin()), .isBack = patrol_->isBack};
    if (patrol_->stop < stops.size() || turnsBack_)
        patrol_->toGo = stop().distance - progress() + (laps ? route.length() : 0);
    travelFrom(progress());
}

void StopVisitor::travelFrom(float earlier) const {
    // Its progress falls only where a closed route begins again.
    patrol_->toGo -= progress() - earlier + (progress() < earlier ? following_->route->length() : 0);
    const float speed = glm::length(batch_->steeredVelocities()[member_]);
    const float braking = speed * speed / std::max(speedBudgetOf(*batch_, member_).acceleration, 1e-3F);
    if (patrol_->toGo <= braking + 4 * responseSeconds * speed + batch_->limits->radius[member_])
        patrol_->phase = Patrol::Phase::Approaching;
}

std::optional<Vec3> StopVisitor::visit() const {
    const auto [point, radius, distance, seconds] = stop();
    const Vec3 offset = flatOffset(*batch_, member_, following_->space.toWorld.point(point));
    const float body = batch_->limits->radius[member_];
    // A flock, and one that cannot stand still, make do with the corridor.
    const bool isLoose = batch_->plan->isMany || batch_->limits->minSpeed[member_] > 0;
    const float room = isLoose ? std::max(radius, 2 * body) : std::max(body / 2, 0.01F);
    const Plan& plan = batch_->context->plan();
    patrol_->ticks = std::min(patrol_->ticks, INT32_MAX - 1) + 1;
    if (patrol_->phase == Patrol::Phase::Approaching) {
        // The time that the way there should take does not count.
        const float due = 2 * glm::length(offset) / std::max(batch_->limits->maxSpeed[member_], 1e-3F);
        if (glm::length(offset) < room || float(patrol_->ticks) * batch_->dt > approachPatienceSeconds + due)
            std::tie(patrol_->phase, patrol_->ticks) = std::pair(Patrol::Phase::Waiting, 0);
    }
    if (patrol_->phase == Patrol::Phase::Approaching || patrol_->ticks < plan.ticksIn(seconds)) {
        const bool stands = patrol_->phase == Patrol::Phase::Waiting && batch_->wishes;
        if (stands) batch_->wantNothing(member_);
        return stands ? Vec3(0)
                      : pushToRest(*batch_, member_, offset, Vec3(0), isLoose ? room / 2 : 0, responseSeconds);
    }

    const bool turns = turnsBack_ && distance >= following_->route->length();
    progress() = turns ? 0 : distance;
    if (turns)
        *patrol_ = {.isBack = patrol_->isBack ^ 1U};
    else
        aim(true);
    return std::nullopt;
}

}  // namespace covey
