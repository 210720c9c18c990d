// Navigate: follows the corners of the shortest way over the flock's navigation mesh.

#include "core/sim/compile/linker.h"
#include "core/sim/goals/navigate/navigator.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/navigation/snapshots.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

class NavigateGoal : public Goal {
public:
    NavigateGoal(const Navigate& goal, Linker& linker)
        : traits_{linker.target(goal.target), linker.streamOf(goal.target)},
          journey_(linker.column<Journey>("navigate " + goal.id)) {
        linker.needNavigation();
        traits_.hasAgents = linker.plan().targetIndexes[traits_.targetIndex].memory.has_value();
        for (const EntityIndex entity : linker.plan().targetIndexes[traits_.targetIndex].entities) {
            traits_.hasPaths |= isPathTarget(linker.scene().entities[entity]);
            traits_.hasAgents |= linker.scene().entities[entity].attachment.carrier.has_value();
            traits_.includesOwnFlock |= entity == linker.flock().entity;
        }
        FlockPlan::Columns& columns = linker.columns();
        if (columns.walk && !linker.plan().links.empty()) columns.crossing = linker.column<Crossing>("crossing");
        columns.hasRoute = linker.column("has route", false, Reset::EachTick);
        if (!linker.flock().isSolid) return;
        columns.stay = linker.column<Stay>("stay");
        if (!columns.walk) columns.isOnItsWay = linker.column("is on its way", false, Reset::EachTick);
    }

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(journey_, member).status = Journey::Status::Idle;
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            return Navigator(batch, member, traits_, batch.attribute(journey_, member)).push();
        });
    }

    void afterMove(const Batch& batch) const override {
        const std::optional<Column<bool>> isOnItsWay = batch.plan->columns.isOnItsWay;
        for (std::size_t member = 0; isOnItsWay && member < batch.count; ++member) {
            const Journey& journey = batch.attribute(journey_, member);
            if (journey.isTrying() && (journey.end != Route::End::Target ||
                                       glm::distance(journey.target, batch.now(Members::Position)[member]) >
                                           20 * batch.parameters->agent.radius))
                batch.attribute(*isOnItsWay, member) = true;
        }
    }

    std::optional<RouteRequest> routeRequest(const void* fields) const override {
        // The flock's routes are shared, so they lead all the way if each member stops at a distance of its own.
        return RouteRequest{traits_.targetIndex,
                            bindings.find("stopDistance") ? 0 : static_cast<const Navigate*>(fields)->stopDistance};
    }

    void drawGuide(const Guide& guide) const override {
        constexpr std::size_t mostCorners = 200;
        const WorldState& world = guide.world();
        const Flock& flock = *guide.flock;
        const float radius = flock.parameters.radiusOf(flock.index[guide.slot]);
        Destination destination = destinationOf(world, flock, guide.fields<Navigate>().stopDistance);
        destination.askers = {guide.pose.origin, guide.pose.origin};
        const Journey& journey = flock.now[journey_][guide.slot];
        const bool hasSetOut = journey.hasSetOut();
        if (hasSetOut)
            destination.targets = {{.position = journey.target, .reach = journey.targetReach}};
        else
            listTargets(world, world.plan->targetIndexes[traits_.targetIndex], &Flock::now, destination.targets);
        const auto distanceTo = [&](const NavTarget& target) {
            return glm::distance(target.position, guide.pose.origin);
        };
        std::erase_if(destination.targets, [&](const NavTarget& target) {
            return !hasSetOut && distanceTo(target) >= guide.fields<Navigate>().range.value_or(everywhere);
        });
        if (destination.targets.empty()) return;

        const NavTarget nearest = std::ranges::min(destination.targets, {}, distanceTo);
        RouteFinder finder(presentMesh(world, flock, radius),
                           std::make_shared<const Destination>(std::move(destination)));
        const Vec3 lift = flock.parameters.walking ? worldUp * radius : Vec3(0);
        RouteQuery query{.feet = guide.pose.origin - lift, .mostCorners = mostCorners};
        std::vector<Vec3> line{guide.pose.origin};
        Route route;
        do {
            if (!finder.toNearest(query, nullptr, route)) finder.toTarget(query, nearest, route);
            if (route.end == Route::End::Link) route.corners.push_back(query.feet = route.link.to);
            for (const Vec3 corner : route.corners) line.push_back(corner + lift);
        } while (route.end == Route::End::Link && line.size() < mostCorners);
        guide.debugLines->pen(route.reaches ? LineStyle::Selected : LineStyle::AxisX, 2).polyline(line);
    }

private:
    TargetTraits traits_;
    Column<Journey> journey_;
};

}  // namespace

std::unique_ptr<Goal> Navigate::compile(Linker& linker) const { return std::make_unique<NavigateGoal>(*this, linker); }

}  // namespace covey
