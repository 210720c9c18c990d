// Follow path and stay on path (after Reynolds, 1999). Both go by the World's ArcLengthPath for the path, which follows
// the path's keys and moves. A follower keeps its progress along it, so a path that crosses itself is no trap.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/goals/paths/following.h"
#include "core/sim/goals/paths/lane_keeping.h"
#include "core/sim/goals/paths/paths_fields.h"
#include "core/sim/goals/paths/stops.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {

namespace {

/// What both kinds have: a route, and the flock on whose leader it rides, if any.
class CorridorGoal : public Goal {
public:
    CorridorGoal(EntityIndex path, bool isForward, Linker& linker)
        : route_(linker.route(path, isForward)), carrier_(linker.scene().entities[path].geometryAttachment().carrier) {}

protected:
    const ArcLengthPath& routeIn(const WorldState& world) const { return *world.routes[route_]; }

    PathSpace spaceOf(const Batch& batch) const {
        const AffineTransform toWorld = batch.context->place({carrier_, {}});
        return {toWorld, toWorld.inverse(), carrier_ ? Vec3(1) : batch.parameters->agent.freeAxes()};
    }

    void drawRoute(const Guide& guide, float lookAhead) const {
        guide.feeler(lookAhead);
        const AffineTransform space = guide.frame->place({carrier_, {}});
        const Vec3 held = carrier_ ? Vec3(0) : guide.pose.origin * (1.F - guide.flock->parameters.agent.freeAxes());
        std::vector<Vec3> line;
        const ArcLengthPath& route = routeIn(guide.world());
        for (std::size_t at = 0; at <= route.pieces().size(); ++at)
            line.push_back(space.point(route.corner(at)) + held);
        guide.debugLines->pen(LineStyle::Volume).polyline(line);
    }

private:
    std::size_t route_;
    std::optional<EntityIndex> carrier_;
};

/// For a follower that has no more of its route before it: whether it is at the end, or has gone by as closely as it
/// can be expected to. So one that cannot stop does not orbit.
bool isAtEnd(const Batch& batch, std::size_t member, const Following& following) {
    const ArcLengthPath::Stop end = following.route->end();
    const Vec3 offset = flatOffset(batch, member, following.space.toWorld.point(end.point));
    const Vec3 velocity = batch.velocity(member);
    const float speed = glm::length(velocity);
    const float turningRadius = std::max(speed * speed / std::max(speedBudgetOf(batch, member).acceleration, 1e-3F),
                                         speed / std::max(batch.limits->turnRate[member], 1e-3F));
    const float miss = glm::dot(offset, velocity) <= 0 ? 4 * (turningRadius + speed * responseSeconds) : 0;
    return glm::length(offset) <= end.radius + batch.limits->radius[member] + miss;
}

/// As the action does. One that an action is taking out already goes as that says.
void despawn(const Batch& batch, std::size_t member) {
    std::vector<CommandBuffer::Leaving>& leavings = batch.commands->leavings;
    const std::size_t slot = batch.first + member;
    const auto next = std::ranges::lower_bound(leavings, slot, {}, &CommandBuffer::Leaving::slot);
    if (next != leavings.end() && next->slot == slot) return;
    leavings.insert(next, {slot});
    batch.report(member, "despawn");
}

class FollowPathGoal : public CorridorGoal {
public:
    FollowPathGoal(const FollowPath& goal, EntityIndex path, Linker& linker)
        : CorridorGoal(path, goal.forward, linker), laneStarts_(linker.random("lanes")) {
        // Members join the path afresh after an edit of its shape, but not of its place or its width.
        const Path& fields = known(linker.scene().entities[path]->path);
        Hash shape;
        shape.addText(linker.plan().idOf(path)).add(goal.forward).add(fields.closed).add(fields.smooth);
        const bool turnsBack = goal.atEnd == FollowPath::AtEnd::TurnBack && !fields.closed;
        bool hasStops = turnsBack;
        shape.add(turnsBack);
        for (const Waypoint& point : fields.points) {
            shape.add(point.position).add(point.wait > 0);
            hasStops |= point.wait > 0;
        }
        if (turnsBack) wayBack_ = linker.route(path, !goal.forward);
        if (hasStops) patrol_ = linker.column<Patrol>(fmt::format("patrol {} {}", goal.id, shape.value()));
        progress_ = linker.column<float>(fmt::format("progress {} {}", goal.id, shape.value()));
        length_ = linker.column<PackedOptional<float>>(fmt::format("length {} {}", goal.id, shape.value()));
        passesEnd_ = !fields.closed && !turnsBack && goal.atEnd != FollowPath::AtEnd::Stop;
        if (passesEnd_ && goal.atEnd == FollowPath::AtEnd::FlyOn)
            isLetGo_ = linker.column<bool>(fmt::format("let go {} {}", goal.id, shape.value()));

        // Keys may be all that gives it one.
        if (!goal.spread && !linker.entity().hasKeysFor(fmt::format("behavior.goals.{}.spread", goal.id))) return;
        const auto vectors = [&](std::string_view name) {
            return linker.vectorColumn(fmt::format("lane {} {}", name, goal.id));
        };
        lanes_ = {vectors("tangent"), {vectors("first"), vectors("second")}};
        courses_ = linker.column<LaneCourse>("course " + goal.id);
    }

    /// One that has been doing something else joins the path again wherever it is nearest.
    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member) {
            if (batch.weights[member] != 0) continue;
            batch.attribute(length_, member) = {};
            if (isLetGo_) batch.attribute(*isLetGo_, member) = false;
        }
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        if (!isLetGo_) {
            follow(batch, push);
            return;
        }
        BatchColumn<float> weights{};
        for (std::size_t member = 0; member < batch.count; ++member) {
            if (batch.attribute(*isLetGo_, member))
                batch.wantNothing(member);
            else
                weights[member] = batch.weights[member];
        }
        Batch rest = batch;
        rest.weights = weights.data();
        follow(rest, push);
    }

    bool afterBlend(const Batch& batch, Steering& steering) const override {
        if (courses_) keepLanes(batch, *courses_, steering);
        return courses_.has_value();
    }

    void drawGuide(const Guide& guide) const override { drawRoute(guide, guide.fields<FollowPath>().lookAhead); }

private:
    void follow(const Batch& batch, BatchVectors& push) const {
        const float present = routeIn(batch.context->world()).length();
        const std::span lengths(&batch.attribute(length_, 0), batch.count);
        for (std::size_t member = 0; member < lengths.size(); ++member)
            if ((!lengths[member] || *lengths[member] != present) && batch.weights[member] != 0) join(batch, member);
        if (lanes_) startLanes(batch, *lanes_);
        if (patrol_)
            patrol(batch, *patrol_, push);
        else
            travel(batch, followingOf(batch, false), push);
        if (passesEnd_) passEnd(batch, push);
    }

    const ArcLengthPath& routeOf(const Batch& batch, bool isBack) const {
        return isBack ? *batch.context->world().routes[known(wayBack_)] : routeIn(batch.context->world());
    }

    Following followingOf(const Batch& batch, bool isBack) const {
        const auto& goal = batch.fields<FollowPath>();
        const auto spread = lanes_ && goal.spread ? std::optional(Spread{*goal.spread, *lanes_}) : std::nullopt;
        return {&routeOf(batch, isBack), spaceOf(batch), progress_, goal.lookAhead,
                batch.plan->isMany,      passesEnd_,     spread};
    }

    /// Gives a lane to each member that has none.
    void startLanes(const Batch& batch, const LaneColumns& columns) const {
        Members& members = batch.flock->now;
        for (std::size_t member = 0; member < batch.count; ++member) {
            const std::size_t slot = batch.first + member;
            if (members[columns.arms[0]][slot] != Vec3(0)) continue;
            Random random = laneStarts_.of(batch.index(member));
            for (const VectorColumn& arm : columns.arms) members[arm].set(slot, random.direction());
        }
    }

    /// Lets go of those that are past the end and its waits, or despawns them.
    void passEnd(const Batch& batch, BatchVectors& push) const {
        const Following following = followingOf(batch, false);
        for (std::size_t member = 0; member < batch.count; ++member) {
            if (batch.weights[member] == 0 || batch.attribute(progress_, member) < following.route->length()) continue;
            if (patrol_ && batch.attribute(*patrol_, member).stop < following.route->stops().size()) continue;
            if (!isLetGo_ && !isAtEnd(batch, member, following)) continue;
            // Its aim is the end, which is behind it now.
            push.view().set(member, Vec3(0));
            if (courses_) batch.attribute(*courses_, member).hold = 0;
            if (isLetGo_)
                batch.attribute(*isLetGo_, member) = true;
            else
                despawn(batch, member);
        }
    }

    /// Gives the member its progress on the route as it is.
    void join(const Batch& batch, std::size_t member) const {
        const bool isBack = patrol_ && batch.attribute(*patrol_, member).isBack != 0;
        const float present = routeIn(batch.context->world()).length();
        PackedOptional<float>& length = batch.attribute(length_, member);

        // On a path that has been stretched, it keeps its share of the way.
        const Following following = followingOf(batch, isBack);
        const bool isStretched = length && *length > 0;
        float& progress = batch.attribute(progress_, member);
        progress = isStretched ? progress * (present / *length)
                               : following.route->nearestTo(following.space.pointOf(batch.position(member))).distance;
        if (patrol_ && isStretched) batch.attribute(*patrol_, member).toGo *= present / *length;
        if (patrol_ && !isStretched)
            StopVisitor(batch, member, following, wayBack_.has_value(), batch.attribute(*patrol_, member)).aim(false);
        length = present;
    }

    void travel(const Batch& batch, const Following& following, BatchVectors& push) const {
        static thread_local Guidance guidance;
        guideAlong(batch, following, guidance);
        const Vectors<float> directions = guidance.direction.view();
        for (std::size_t member = 0; batch.avoidance && member < batch.count; ++member)
            if (!batch.avoidance->isInTheOpen(member) && batch.weights[member] != 0)
                directions.set(member, wayRound(batch, member, directions[member], guidance.speed[member]));
        pushAlong(batch, guidance, push);
        if (following.spread) setCourses(batch, known(courses_), guidance, push);
    }

    /// Those at a stop are steered one by one. The rest travel, those who go each way as a batch of their own.
    void patrol(const Batch& batch, Column<Patrol> column, BatchVectors& push) const {
        const std::array followings{followingOf(batch, false), followingOf(batch, wayBack_.has_value())};
        const auto visitorOf = [&](std::size_t member) {
            Patrol& own = batch.attribute(column, member);
            return StopVisitor(batch, member, followings.at(own.isBack), wayBack_.has_value(), own);
        };
        pushEach(batch, push, [&](std::size_t member) {
            const Patrol was = batch.attribute(column, member);
            const std::optional<Vec3> held =
                was.phase == Patrol::Phase::Traveling ? std::nullopt : visitorOf(member).visit();
            if (batch.attribute(column, member).isBack != was.isBack) visitorOf(member).aim(true);
            return held.value_or(Vec3(0));
        });

        static thread_local BatchVectors traveling;
        for (std::uint32_t isBack = 0; isBack < (wayBack_ ? 2 : 1); ++isBack) {
            BatchColumn<float> weights{};
            BatchColumn<float> earlier{};
            for (std::size_t member = 0; member < batch.count; ++member) {
                const Patrol& own = batch.attribute(column, member);
                if (own.phase == Patrol::Phase::Traveling && own.isBack == isBack)
                    weights[member] = batch.weights[member];
                earlier[member] = batch.attribute(progress_, member);
            }
            Batch some = batch;
            some.weights = weights.data();
            travel(some, followings.at(isBack), traveling);
            for (std::size_t member = 0; member < batch.count; ++member) {
                if (weights[member] == 0) continue;
                push.view().set(member, traveling.view()[member]);
                visitorOf(member).travelFrom(earlier[member]);
            }
        }
    }

    Column<float> progress_;
    Column<PackedOptional<float>> length_;  ///< Of the route that the progress is measured on; nothing until it joins.
    std::optional<Column<Patrol>> patrol_;  ///< If the path has waits, or it turns back.
    std::optional<std::size_t> wayBack_;    ///< The reversed route, if it turns back.
    bool passesEnd_ = false;
    std::optional<Column<bool>> isLetGo_;  ///< If it flies on: whether it has passed the end.
    Random laneStarts_;
    std::optional<LaneColumns> lanes_;  ///< This and the courses are there if it has a spread.
    std::optional<Column<LaneCourse>> courses_;
};

class StayOnPathGoal : public CorridorGoal {
public:
    using CorridorGoal::CorridorGoal;

    void push(const Batch& batch, BatchVectors& push) const override {
        const ArcLengthPath& route = routeIn(batch.context->world());
        const PathSpace space = spaceOf(batch);
        pushEach(batch, push, [&](std::size_t member) {
            const float lookAhead = batch.fields<StayOnPath>(member).lookAhead;
            const Vec3 ahead = space.pointOf(batch.position(member) + batch.velocity(member) * lookAhead);
            const auto [middle, radius, distance] = route.nearestTo(ahead);
            // From nothing in the inner half of the corridor, so that it has turned by the time it would reach the
            // edge.
            const float excess = glm::distance(middle, ahead) - radius / 2;
            if (excess <= 0) return Vec3(0);
            const float horizon = std::max(lookAhead, responseTime(batch, member));
            const float strength = std::min(excess * (2 / horizon + 1 / responseTime(batch, member)) / horizon,
                                            batch.limits->maxAcceleration[member]);
            return space.toWorld.vector(glm::normalize(middle - ahead)) * strength;
        });
    }

    void drawGuide(const Guide& guide) const override { drawRoute(guide, guide.fields<StayOnPath>().lookAhead); }
    bool hasDestination() const override { return false; }
};

/// Nothing unless the goal names a path that has a point.
std::optional<EntityIndex> pathOf(const PathGoal& goal, const Linker& linker) {
    const std::optional<EntityIndex> named = linker.scene().lookUp(linker.entity(), goal.path);
    if (!named) return std::nullopt;
    const std::optional<Path>& path = linker.scene().entities[*named]->path;
    return path && !path->points.empty() ? named : std::nullopt;
}

}  // namespace

std::unique_ptr<Goal> FollowPath::compile(Linker& linker) const {
    const std::optional<EntityIndex> owner = pathOf(*this, linker);
    return owner ? std::make_unique<FollowPathGoal>(*this, *owner, linker) : nullptr;
}

std::unique_ptr<Goal> StayOnPath::compile(Linker& linker) const {
    const std::optional<EntityIndex> owner = pathOf(*this, linker);
    return owner ? std::make_unique<StayOnPathGoal>(*owner, true, linker) : nullptr;
}

}  // namespace covey
