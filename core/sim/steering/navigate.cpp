#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/steering/detour.h"
#include "core/sim/steering/response.h"
#include "core/sim/steering/travel.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// Between two searches for one member's way, unless it gets to a corner first.
constexpr float secondsBetweenSearches = 0.4F;

/// One member on its way.
class Navigator {
public:
    Navigator(const Batch& batch, const NavigatePlan& goal, std::size_t member)
        : batch_(&batch),
          goal_(&goal),
          member_(member),
          position_(batch.position(member)),
          radius_(batch.can->radius[member]) {}

    Vec3 push() {
        const std::optional<MachinePlan>& machine = batch_->plan->machine;
        if (machine && isInNewState(*machine)) status() = NavigatePlan::idle;
        const bool isNew = status() == NavigatePlan::idle;
        if (isNew || goal_->tracks) {
            const auto target = batch_->surroundings->nearest(goal_->pursuit.roster, position_, batch_->id(member_),
                                                              goal_->pursuit.range);
            if (!target) {
                status() = NavigatePlan::idle;
                return Vec3(0);
            }
            const bool wasInSight = recalled(NavigatePlan::Corner) == recalled(NavigatePlan::Target);
            remember(NavigatePlan::Target, target->position);
            if (wasInSight) remember(NavigatePlan::Corner, target->position);
        }
        const auto ticksApart = std::max<std::int64_t>(std::int64_t(secondsBetweenSearches / batch_->dt), 1);
        if (isNew || (batch_->tick + batch_->index(member_)) % ticksApart == 0 || (!isOnLastLeg() && isAtCorner()))
            search();
        return isOnLastLeg() ? pushToEnd() : pushToCorner();
    }

private:
    float& status() const { return batch_->memory(goal_->column + NavigatePlan::Status, member_); }
    bool isInNewState(const MachinePlan& machine) const {
        return batch_->memory(machine.ageColumn, member_) <=
               batch_->flock->before.column(machine.ageColumn)[batch_->first + member_];
    }
    Vec3 recalled(NavigatePlan::Column first) const {
        const auto part = [&](std::size_t axis) { return batch_->memory(goal_->column + first + axis, member_); };
        return {part(0), part(1), part(2)};
    }
    void remember(NavigatePlan::Column first, Vec3 point) const {
        for (int axis = 0; axis < 3; ++axis) batch_->memory(goal_->column + first + axis, member_) = point[axis];
    }
    Vec3 offsetTo(NavigatePlan::Column point) const {
        return (recalled(point) - position_) * batch_->plan->agent.freeAxes();
    }

    bool isOnLastLeg() const {
        const Vec3 corner = recalled(NavigatePlan::Corner);
        return corner == recalled(NavigatePlan::Target) || corner == recalled(NavigatePlan::Beyond);
    }
    /// Close to it, or past it.
    bool isAtCorner() const {
        const Vec3 offset = offsetTo(NavigatePlan::Corner);
        const float near = radius_ + 2 * glm::length(batch_->velocity(member_)) * batch_->dt;
        return lengthSquared(offset) < near * near || glm::dot(offset, batch_->velocity(member_)) < 0;
    }

    void become(float next, std::string_view event) const {
        if (std::exchange(status(), next) != next && !event.empty()) batch_->reportToSelf(member_, event);
    }

    void search() const {
        const Vec3 target = recalled(NavigatePlan::Target);
        const NavMesh::Way* way = goal_->mesh ? &goal_->mesh->way(position_, target, 3) : nullptr;
        std::span<const Vec3> corners = way ? way->corners : std::span(&target, 1);
        // A corner that it stands on is behind it.
        if (corners.size() > 1 &&
            lengthSquared((corners[0] - position_) * batch_->plan->agent.freeAxes()) < radius_ * radius_ / 4)
            corners = corners.subspan(1);
        remember(NavigatePlan::Corner, corners.front());
        remember(NavigatePlan::Beyond, corners[std::min<std::size_t>(1, corners.size() - 1)]);
        if (way && !way->isWhole)
            become(NavigatePlan::blocked, "unreachable");
        else if (status() != NavigatePlan::there || corners.size() > 1)
            become(NavigatePlan::onItsWay, "");
    }

    Vec3 pushToEnd() const {
        const Vec3 offset = offsetTo(NavigatePlan::Corner);
        const bool isBlocked = status() == NavigatePlan::blocked;
        const float shortBy = isBlocked ? 0 : goal_->pursuit.stopDistance;
        // Further to leave than to arrive, so that a jostle is no new arrival.
        const float left = glm::length(offset) - shortBy;
        if (!isBlocked && left < radius_) become(NavigatePlan::there, "arrived");
        if (!isBlocked && left > 3 * radius_) become(NavigatePlan::onItsWay, "");
        return pushToRest(*batch_, member_, offset, Vec3(0), shortBy, responseSeconds, goal_->pursuit.speed);
    }

    Vec3 pushToCorner() const {
        const Pace pace = paceOf(*batch_, member_);
        Vec3 offset = offsetTo(NavigatePlan::Corner);
        if (batch_->plan->agent.plane == Plane::None)
            offset.y = offsetTo(NavigatePlan::Target).y * glm::length(offset) /
                       (glm::length(offsetTo(NavigatePlan::Target)) + 1);
        const Vec3 direction = unitOr(offset, Vec3(0));
        // It slows for a sharp corner, but never to a crawl.
        const float straightness =
            0.6F + 0.4F * glm::dot(direction, unitOr(offsetTo(NavigatePlan::Beyond) - offset, direction));
        const float cruising = std::min(pace.maxSpeed, goal_->pursuit.speed);
        const float speed = std::min(cruising, cruising * straightness + pace.toStopIn(glm::length(offset)));
        return pushToward(*batch_, member_, wayRound(*batch_, member_, direction, speed, glm::length(offset)), speed);
    }

    const Batch* batch_;
    const NavigatePlan* goal_;
    std::size_t member_;
    Vec3 position_;
    float radius_;
};

}  // namespace

void pushFor(const Batch& batch, const NavigatePlan& goal, BatchVectors& push) {
    pushEach(batch, push, [&](std::size_t member) { return Navigator(batch, goal, member).push(); });
}

}  // namespace covey
