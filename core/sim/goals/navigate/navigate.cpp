// Navigate: follows the corners of the shortest way over the flock's navigation mesh.
//
// A member remembers its next two corners and no corridor, so its way survives a checkpoint. It searches again at each
// corner, and a few times a second in between, at a tick that its index staggers.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/navigate/navigate_fields.h"
#include "core/sim/navigation/nav_mesh.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// Between two searches for one member's way, unless it gets to a corner first.
constexpr float secondsBetweenSearches = 0.4F;

struct Journey {
    enum class Status : std::uint32_t { Idle, OnItsWay, Blocked, There };  // NOLINT(performance-enum-size)

    Status status = Status::Idle;
    Vec3 target{0};
    Vec3 corner{0};  ///< The next.
    Vec3 beyond{0};  ///< The one after that.
};

/// One member on its way.
class Navigator {
public:
    Navigator(const Batch& batch, std::size_t member, Journey& journey)
        : batch_(&batch),
          goal_(&batch.fields<Navigate>()),
          journey_(&journey),
          member_(member),
          position_(batch.position(member)),
          radius_(batch.limits->radius[member]) {}

    Vec3 push(std::size_t targetIndex) {
        const std::optional<MachinePlan>& machine = batch_->plan->machine;
        if (machine && batch_->attribute(machine->column, member_).ticks == 0) journey_->status = Status::Idle;
        const bool isNew = journey_->status == Status::Idle;
        if (isNew || goal_->tracks) {
            const auto target = batch_->context->nearest(targetIndex, position_, batch_->id(member_),
                                                         goal_->range.value_or(everywhere));
            if (!target) {
                journey_->status = Status::Idle;
                return Vec3(0);
            }
            if (journey_->corner == journey_->target) journey_->corner = target->position;
            journey_->target = target->position;
        }
        const auto ticksApart = std::max<std::int64_t>(std::int64_t(secondsBetweenSearches / batch_->dt), 1);
        if (isNew || (batch_->tick + batch_->index(member_)) % ticksApart == 0 || (!isOnLastLeg() && isAtCorner()))
            search();
        return isOnLastLeg() ? pushToEnd() : pushToCorner();
    }

private:
    using Status = Journey::Status;

    Vec3 offsetTo(Vec3 point) const { return flatOffset(*batch_, member_, point); }
    bool isOnLastLeg() const { return journey_->corner == journey_->target || journey_->corner == journey_->beyond; }

    /// Close to it, or past it.
    bool isAtCorner() const {
        const Vec3 offset = offsetTo(journey_->corner);
        const float near = radius_ + 2 * glm::length(batch_->velocity(member_)) * batch_->dt;
        return lengthSquared(offset) < near * near || glm::dot(offset, batch_->velocity(member_)) < 0;
    }

    void become(Status next, std::string_view event) const {
        if (std::exchange(journey_->status, next) != next && !event.empty()) batch_->reportToSelf(member_, event);
    }

    void search() const {
        const NavMesh* mesh = batch_->parameters->navMesh.get();
        const NavMesh::Way* way = mesh ? &mesh->way(position_, journey_->target, 3) : nullptr;
        std::span<const Vec3> corners = way ? std::span(way->corners) : std::span<const Vec3>(&journey_->target, 1);
        // A corner that it stands on is behind it.
        if (corners.size() > 1 && lengthSquared(offsetTo(corners[0])) < radius_ * radius_ / 4)
            corners = corners.subspan(1);
        journey_->corner = corners.front();
        journey_->beyond = corners[std::min<std::size_t>(1, corners.size() - 1)];
        if (way && !way->isWhole)
            become(Status::Blocked, "unreachable");
        else if (journey_->status != Status::There || corners.size() > 1)
            become(Status::OnItsWay, "");
    }

    Vec3 pushToEnd() const {
        const Vec3 offset = offsetTo(journey_->corner);
        const bool isBlocked = journey_->status == Status::Blocked;
        const float shortBy = isBlocked ? 0 : goal_->stopDistance;
        // Further to leave than to arrive, so that a jostle is no new arrival.
        const float left = glm::length(offset) - shortBy;
        if (!isBlocked && left < radius_) become(Status::There, "arrived");
        if (!isBlocked && left > 3 * radius_) become(Status::OnItsWay, "");
        return pushToRest(*batch_, member_, offset, Vec3(0), shortBy, responseSeconds,
                          goal_->speed.value_or(everywhere));
    }

    Vec3 pushToCorner() const {
        const SpeedBudget budget = speedBudgetOf(*batch_, member_);
        Vec3 offset = offsetTo(journey_->corner);
        if (batch_->parameters->agent.plane == Plane::None)
            offset.y =
                offsetTo(journey_->target).y * glm::length(offset) / (glm::length(offsetTo(journey_->target)) + 1);
        const Vec3 direction = unitOr(offset, Vec3(0));
        // It slows for a sharp corner, but never to a crawl.
        const float straightness =
            0.6F + 0.4F * glm::dot(direction, unitOr(offsetTo(journey_->beyond) - offset, direction));
        const float cruising = std::min(budget.maxSpeed, goal_->speed.value_or(everywhere));
        const float speed = std::min(cruising, cruising * straightness + budget.toStopIn(glm::length(offset)));
        return pushToward(*batch_, member_, wayRound(*batch_, member_, direction, speed, glm::length(offset)), speed);
    }

    const Batch* batch_;
    const Navigate* goal_;
    Journey* journey_;
    std::size_t member_;
    Vec3 position_;
    float radius_;
};

class NavigateGoal : public Goal {
public:
    NavigateGoal(const Navigate& goal, Linker& linker)
        : targetIndex_(linker.target(goal.target)), journey_(linker.column<Journey>("navigate " + goal.id)) {
        linker.needNavMesh();
        if (linker.flock().isSolid)
            linker.columns().isOnItsWay = linker.column("is on its way", false, Reset::EachTick);
    }

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(journey_, member).status = Journey::Status::Idle;
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            return Navigator(batch, member, batch.attribute(journey_, member)).push(targetIndex_);
        });
    }

    void afterMove(const Batch& batch) const override {
        const std::optional<Column<bool>> isOnItsWay = batch.plan->columns.isOnItsWay;
        for (std::size_t member = 0; isOnItsWay && member < batch.count; ++member) {
            const Journey& journey = batch.attribute(journey_, member);
            if (journey.status == Journey::Status::OnItsWay &&
                (journey.corner != journey.target ||
                 glm::distance(journey.target, batch.now(Members::Position)[member]) >
                     20 * batch.parameters->agent.radius))
                batch.attribute(*isOnItsWay, member) = true;
        }
    }

    void drawGuide(const Guide& guide) const override {
        const Journey& journey = guide.flock->now[journey_][guide.slot];
        const NavMesh* mesh = guide.flock->parameters.navMesh.get();
        const bool hasSetOut = journey.status != Journey::Status::Idle;
        for (const Vec3 target :
             hasSetOut ? std::vector{journey.target}
                       : guide.nearestOf(targetIndex_, 1, guide.fields<Navigate>().range.value_or(everywhere))) {
            NavMesh::Way way = mesh ? mesh->way(guide.pose.origin, target, 200) : NavMesh::Way{{target}};
            way.corners.insert(way.corners.begin(), guide.pose.origin);
            guide.debugLines->pen(way.isWhole ? LineStyle::Selected : LineStyle::AxisX, 2).polyline(way.corners);
        }
    }

private:
    std::size_t targetIndex_;
    Column<Journey> journey_;
};

}  // namespace

std::unique_ptr<Goal> Navigate::compile(Linker& linker) const { return std::make_unique<NavigateGoal>(*this, linker); }

}  // namespace covey
