// Formation: a follower arrives at a slot that moves with its leader. Where a wall comes between the slot and the
// leader, the member or the way ahead, it falls into single file along the shortest way to the leader.

#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/goals/formation/slots.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/navigation/navigation.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

constexpr float secondsBetweenChecks = 0.2F;
/// It falls into file this long before the leader's pace would take its slot into a wall.
constexpr float foresightSeconds = 1.5F;
/// In which a follower in file means to make up its distance.
constexpr float closingSeconds = 0.7F;
/// The formation turns after its leader by up to this many degrees a second, and so wheels and does not whip round.
constexpr float wheelingRate = 90;

/// What a follower keeps beside its Post.
struct Station {
    PackedOptional<Vec3> front;  ///< Of the formation.
    std::uint32_t isInFile = 0;
    // In file, its way to the leader.
    PackedOptional<Vec3> corner;  ///< The next. Nothing if the way is straight.
    float onward = 0;             ///< Meters from there on.

    void listParts(auto& part) {
        part("front", front);
        part("isInFile", isInFile);
        part("corner", corner);
        part("onward", onward, Domain::Endless);
    }
};

void migratePost(Post& post, const Migration& edit) {
    if (!post.leader || *post.leader == noMember) return;
    const std::optional<EntityIndex> same = edit.to->scene().counterpartOf((*post.leader).entity, edit.from->scene());
    if (same)
        post.leader = MemberId{std::uint32_t(*same), (*post.leader).index};
    else
        post = {};
}

AffineTransform axesOf(const Agent& agent, Vec3 origin, Vec3 front) {
    return AffineTransform::facing(origin, front, unitOr(across(agent.levelUp(), front), anyPerpendicular(front)));
}

/// One follower, for one tick.
class StationKeeper {
public:
    StationKeeper(const Batch& batch, std::size_t member, const QueryHit& leader, Post& post, Station& station)
        : batch_(&batch),
          member_(member),
          goal_(&batch.fields<Formation>(member)),
          leader_(leader),
          velocity_(batch.context->velocityOf(leader) * batch.parameters->agent.freeAxes()),
          post_(&post),
          station_(&station) {}

    Vec3 push() const {
        const Agent& agent = batch_->parameters->agent;
        const bool isNew = !post_->leader || *post_->leader != leader_.id || !station_->front;
        const Vec3 was = isNew ? leadersFront() : *station_->front;
        // Its outermost slots would have to outrun their members in a quicker turn.
        const float reach = goal_->spacing * float(post_->count + 1) / 2;
        const float rate = std::min(wheelingRate, glm::degrees(batch_->limits->maxSpeed[member_] / (2 * reach)));
        station_->front = turnedToward(was, leadersFront(), sinCosDegrees(rate * batch_->dt), agent.levelUp());
        const AffineTransform axes = axesOf(agent, leader_.position, *station_->front);
        if (isNew) *post_ = {leader_.id};
        post_->place = leader_.id == noMember ? leader_.position : Vec3(0);
        post_->offset = axes.inverse().point(batch_->position(member_));
        if (post_->count == 0) return pushToward(*batch_, member_, unitOr(velocity_, Vec3(0)), glm::length(velocity_));

        const Vec3 slot = axes.point(placeOfSlot(*goal_, post_->rank, post_->count));
        if (const auto crossing = batch_->plan->columns.crossing;
            crossing && batch_->attribute(*crossing, member_).isActive())
            return Vec3(0);
        if (isDue()) check(slot);
        if (station_->isInFile != 0) return pushInFile();

        const Vec3 offset = flatOffset(*batch_, member_, slot);
        batch_->headFor(member_, leader_.id.entity, glm::length(offset));
        // At rest in its slot it faces as the formation does or, in a ring, outward.
        if (glm::length(offset) < batch_->limits->radius[member_] &&
            glm::length(batch_->velocity(member_)) < 0.05F * batch_->limits->maxSpeed[member_])
            requestFacing(*batch_, member_,
                          (goal_->shape == Formation::Shape::Ring ? unitOr(slot - axes.origin, axes.z) : axes.z) *
                              batch_->weights[member_],
                          270);
        return pushToRest(*batch_, member_, offset, velocity_, 0, responseSeconds);
    }

private:
    /// Where its body points. One without a body points along its +Z, unless it moves.
    Vec3 leadersFront() const {
        const WorldState& world = batch_->context->world();
        Vec3 front = unitOr(velocity_, station_->front ? *station_->front : modelFront);
        if (const Flock* flock = world.flockOf(leader_.id))
            front = flock->before[Members::Heading][leader_.slot];
        else if (leader_.id != noMember && velocity_ == Vec3(0) && !world.parameters.isMovedByKeys(leader_.id.entity))
            front = batch_->context->place(world.entity(leader_.id.entity).attachment).z;
        return unitOr(front * batch_->parameters->agent.freeAxes(), batch_->heading(member_));
    }

    /// All of a flock check in the same tick, and so share one search for the leader.
    bool isDue() const {
        const bool isAtCorner = station_->corner && glm::length(flatOffset(*batch_, member_, *station_->corner)) <
                                                        batch_->limits->radius[member_];
        return !batch_->context->plan().obstacles.empty() &&
               (isAtCorner || batch_->tick % batch_->context->plan().ticksIn(secondsBetweenChecks) == 0);
    }

    bool navigates() const { return batch_->parameters->goals[batch_->goal].route.has_value(); }

    Vec3 feetAt(Vec3 position) const {
        return position - worldUp * (batch_->parameters->walking ? batch_->limits->radius[member_] : 0);
    }

    bool isClear(Vec3 from, Vec3 to) const {
        if (!navigates()) {
            const Vec3 beyond = to + unitOr(to - from, Vec3(0)) * batch_->limits->radius[member_];
            return !batch_->context->solids().hides(
                from, beyond, batch_->plan->entity,
                leader_.id == noMember ? std::nullopt : std::optional<EntityIndex>(leader_.id.entity));
        }
        const NavMesh& mesh = batch_->navigation->meshFor(batch_->flockIndex, batch_->limits->radius[member_]);
        const std::optional<NavMesh::Spot> start = mesh.nearest(mesh.measures().swapped(feetAt(from)));
        const Point end = pointOf(mesh.measures().swapped(to));
        return start && mesh.castRay(*start, end).point == end;
    }

    /// Whether it has to go in file, and if so its way.
    void check(Vec3 slot) const {
        const Vec3 position = batch_->position(member_);
        const Vec3 ahead = velocity_ * foresightSeconds;
        // A wall that the leader itself will turn from is no reason.
        const bool isNarrowAhead = !isClear(slot, slot + ahead) && isClear(leader_.position, leader_.position + ahead);
        const bool isInFile = isNarrowAhead || !isClear(leader_.position, slot) || !isClear(position, slot);
        *station_ = {station_->front, isInFile ? 1U : 0U};
        if (!isInFile || !navigates()) return;

        static thread_local Route route;
        batch_->navigation->finderFor(batch_->flockIndex, batch_->goal, batch_->limits->radius[member_])
            .toTarget({feetAt(position)}, {leader_.position}, route);
        const bool isLast = route.corners.size() == 1;
        if (isLast && route.end == Route::End::Target && route.reaches) return;
        station_->corner = route.corners.front();
        station_->onward = route.reaches ? route.onward : 0;
        if (isLast && route.end == Route::End::Link && batch_->plan->columns.crossing &&
            glm::length(flatOffset(*batch_, member_, route.corners.front())) < 1.5F * batch_->limits->radius[member_])
            startCrossing(*batch_, member_, route.link);
    }

    /// It takes the shortest way to the leader, and keeps its distance along that.
    Vec3 pushInFile() const {
        const Vec3 offset = flatOffset(*batch_, member_, station_->corner ? *station_->corner : leader_.position);
        const float distance = glm::length(offset) + station_->onward;
        const float gap = std::min(goal_->spacing, 5 * batch_->limits->radius[member_]);
        const float lag = distance - gap * float(placeInFile(*goal_, post_->rank, post_->count));
        // One that is too near slows down for those before it to pass, and still makes for the way.
        const float speed =
            std::clamp(glm::length(velocity_) + lag / closingSeconds, 0.F, batch_->limits->maxSpeed[member_]);
        batch_->headFor(member_, leader_.id.entity, distance);
        const Vec3 direction = unitOr(offset, Vec3(0));
        return pushToward(*batch_, member_,
                          navigates() ? direction : wayRound(*batch_, member_, direction, speed, distance), speed);
    }

    const Batch* batch_;
    std::size_t member_;
    const Formation* goal_;
    QueryHit leader_;
    Vec3 velocity_;  ///< The leader's.
    Post* post_;
    Station* station_;
};

class FormationGoal : public Goal {
public:
    FormationGoal(const Formation& goal, Linker& linker)
        : post_(linker.column<Post>(fmt::format("post {} {}", goal.id, int(goal.shape)), {}, Reset::AtBirth,
                                    migratePost)),
          station_(linker.column<Station>("station " + goal.id)),
          nowhere_(linker.target("")) {
        if (linker.namedOrOwn(goal.target) != linker.flock().entity) leaders_ = linker.target(goal.target);
        const std::vector<Item<GoalBase>>& goals = known(linker.entity()->behavior).goals;
        const auto position = std::ranges::find(goals, &goal, &Item<GoalBase>::getIf<Formation>) - goals.begin();
        linker.survey<SlotAssignment>().add(known(linker.plan().flockOf[linker.flock().entity]), std::size_t(position),
                                            post_);
        linker.needFacing();

        navigates_ = !linker.plan().obstacles.empty() && linker.entity()->agent.value_or(Agent{}).plane != Plane::None;
        if (!navigates_) return;
        linker.needNavigation();
        if (linker.columns().walk && !linker.plan().links.empty())
            linker.columns().crossing = linker.column<Crossing>("crossing");
    }

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(post_, member) = {};
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            Post& post = batch.attribute(post_, member);
            if (const std::optional<QueryHit> leader = leaderOf(batch, member, post))
                return StationKeeper(batch, member, *leader, post, batch.attribute(station_, member)).push();
            post = {};
            batch.wantNothing(member);
            return Vec3(0);
        });
    }

    std::optional<RouteRequest> routeRequest(const void* /*fields*/) const override {
        return navigates_ ? std::optional(RouteRequest{nowhere_}) : std::nullopt;
    }

    void drawGuide(const Guide& guide) const override {
        const Post& post = guide.flock->now[post_][guide.slot];
        const Station& station = guide.flock->now[station_][guide.slot];
        if (!post.leader || !station.front) return;
        AffineTransform axes = axesOf(guide.flock->parameters.agent, Vec3(0), *station.front);
        axes.origin = guide.pose.origin - axes.vector(post.offset);
        const auto fields = guide.fields<Formation>();
        for (std::uint32_t rank = 0; rank < std::min(post.count, 500U); ++rank)
            guide.debugLines->pen(LineStyle::Volume, rank == post.rank ? 9 : 5)
                .dot(axes.point(placeOfSlot(fields, rank, post.count)));
    }

private:
    /// It keeps the one that it has, for as long as that lives.
    std::optional<QueryHit> leaderOf(const Batch& batch, std::size_t member, const Post& post) const {
        if (!leaders_) {
            const auto slot = std::uint32_t(batch.flock->leaderSlot);
            if (slot == batch.first + member) return std::nullopt;
            return batch.context->hitOf({0, {std::uint32_t(batch.plan->entity), batch.flock->index[slot]}, slot});
        }
        const auto isKept = [&](const QueryHit& other) { return post.leader && other.id == *post.leader; };
        const std::optional<QueryHit> kept = post.leader ? batch.context->nearest(*leaders_, batch.position(member),
                                                                                  batch.id(member), everywhere, isKept)
                                                         : std::nullopt;
        return kept ? kept : batch.context->nearest(*leaders_, batch.position(member), batch.id(member));
    }

    Column<Post> post_;
    Column<Station> station_;
    std::size_t nowhere_;                 ///< A target index that is empty: its routes each have a target of their own.
    std::optional<std::size_t> leaders_;  ///< A target index. Nothing if the flock's own first member leads.
    bool navigates_ = false;
};

}  // namespace

std::unique_ptr<Goal> Formation::compile(Linker& linker) const {
    return std::make_unique<FormationGoal>(*this, linker);
}

}  // namespace covey
