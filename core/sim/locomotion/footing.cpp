// How a walker meets the world. It is carried by what it stands on, slides along walls, and is brought to the height of
// the ground. It never climbs more in a tick than a step and its steepest slope allow.

#include "core/sim/collision/collide.h"
#include "core/sim/collision/ground.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/navigation/navigation.h"

namespace covey {
namespace {

/// It notes the walls that are within this many radii of its body.
constexpr float wallSight = 1.5F;

/// One walker's way through one tick.
class Footfall {
public:
    Footfall(const Batch& batch, std::size_t member)
        : batch_(&batch),
          member_(member),
          gait_(&known(batch.parameters->walking)),
          walk_(&batch.attribute(known(batch.plan->columns.walk), member)),
          near_(&batch.collision->near),
          walls_(&batch.collision->walls),
          radius_(std::max(batch.limits->radius[member], smallestWalker)),
          feet_(batch.position(member).x, *batch.attribute(known(batch.plan->columns.footing), member),
                batch.position(member).z),
          move_(across(batch.now(Members::Position)[member] - batch.position(member), worldUp)) {}

    void take() {
        const bool hasJumped = batch_->flock->jumped[batch_->first + member_] != 0;
        // One that a wrap has taken across passes through nothing on the way.
        if (hasJumped) feet_ += std::exchange(move_, Vec3(0));
        const Vec3 carried = hasJumped ? Vec3(0) : ride();
        findNear(feet_, feet_ + carried + move_);
        const Vec3 start = feet_ + carried;
        if (near_->empty() && start.y == 0 && batch_->position(member_).y == batch_->limits->radius[member_] &&
            !looksForEdges()) {
            crossOpenFloor();
            return;
        }
        const Vec3 slid = slide(start);
        // Against a ledge or a steep bank it tries each axis alone, and so slides along.
        Vec3 taken(0);
        Ground ground;
        for (const Vec3 tried : {slid, Vec3(slid.x, 0, 0), Vec3(0, 0, slid.z), Vec3(0)}) {
            const std::optional<Ground> found = groundAfter(*near_, start, tried, *gait_, radius_, !keepsOffEdges());
            if (!found) continue;
            taken = tried;
            ground = *found;
            break;
        }
        if (taken != slid)
            batch_->now(Members::Velocity)
                .set(member_, cutTo(taken / batch_->dt, glm::length(batch_->now(Members::Velocity)[member_])));
        batch_->attribute(known(batch_->plan->columns.footing), member_) = ground.height;
        walk_->slope = -levelPart(ground.normal) / std::max(ground.normal.y, gait_->slope.cos);
        walk_->edgeRoom -= glm::length(taken + carried);
        noteWalls(pointOf(start + taken));

        // It keeps to a slope exactly, and takes a moment over a step or a drop.
        const float height = batch_->position(member_).y + carried.y;
        const float gap = ground.height + batch_->limits->radius[member_] - height;
        const float most =
            hasJumped ? everywhere : glm::length(taken) * gait_->steepest() + (2 + 6 * std::abs(gap)) * batch_->dt;
        Vec3 position = taken == move_ && carried == Vec3(0) ? batch_->now(Members::Position)[member_] : start + taken;
        position.y = height + std::clamp(gap, -most, most);
        batch_->attribute(known(batch_->plan->columns.drift), member_) +=
            (carried + worldUp * (position.y - height)) / batch_->dt;
        batch_->now(Members::Position).set(member_, position);
    }

private:
    bool keepsOffEdges() const { return walk_->keepsOffEdges && !batch_->isThrown(member_); }

    Rect reachOf(Vec3 from, Vec3 to) const {
        const Aabb box = Aabb::around(from, to);
        return Rect{pointOf(box.low), pointOf(box.high)}.grown((1 + wallSight) * radius_);
    }

    void findNear(Vec3 from, Vec3 to) const {
        const float top = std::max(from.y, to.y) + gait_->top(radius_) + glm::length(move_) * gait_->steepest();
        const float reach = (1 + wallSight) * radius_;
        const Aabb box = Aabb::around(from, to).grown(reach);
        batch_->context->solids().findNear(
            {{box.low.x, from.y - deepestDrop, box.low.z}, {box.high.x, top, box.high.z}}, batch_->plan->entity,
            *near_);
    }

    /// How far what it stands on takes it. That also turns it.
    Vec3 ride() {
        const ObstacleSet& changed = batch_->context->solids().obstacles().changed;
        if (changed.obstacles.empty()) return Vec3(0);
        const Vec3 heading = batch_->heading(member_);
        const PlacedObstacle* platform = nullptr;
        const Vec3 lift = worldUp * (0.2F * radius_);
        changed.tree.any(Aabb{feet_, feet_}.grown(radius_), [&](std::size_t at) {
            const PlacedObstacle& one = changed.obstacles[at];
            if (one.motion && one.carrier != batch_->plan->entity && (!platform || &one < platform) &&
                one.sweep(one.motion->point(feet_) + lift, -2.F * lift))
                platform = &one;
            return false;
        });
        if (!platform) return Vec3(0);
        isRiding_ = true;
        const AffineTransform& motion = known(platform->motion);
        batch_->now(Members::Heading).set(member_, unitOr(across(motion.vector(heading), worldUp), heading));
        return motion.point(feet_) - feet_;
    }

    void crossOpenFloor() const {
        walk_->walls = {};
        walk_->slope = Vec2(0);
        walk_->edgeRoom -= glm::length(move_);
        if (const auto touch = batch_->plan->columns.touch) batch_->attribute(*touch, member_) = {};
    }

    float edgeReach() const { return glm::length(move_) + (1 + wallSight) * radius_; }
    /// The mesh lags behind what moves, so there only the ground itself tells of an edge.
    bool looksForEdges() const { return walk_->edgeRoom <= edgeReach() && !isRiding_ && keepsOffEdges(); }

    void addEdges(Vec3 start) const {
        if (!looksForEdges()) return;
        const double reach = edgeReach();
        const double sight = reach + 10 * radius_;
        const Point point = pointOf(start);
        const HeightPlane ground{point, start.y, walk_->slope};
        walk_->edgeRoom = float(sight);
        batch_->navigation->meshFor(batch_->flockIndex, radius_)
            .forEachRim(Rect{point, point}.grown(sight), [&](const NavTile::Rim& rim) {
                const Point nearest = nearestOnSegment(rim.from, rim.to, point);
                const double distance = glm::distance(nearest, point);
                walk_->edgeRoom = std::min(walk_->edgeRoom, float(distance));
                if (distance < reach && cross(rim.to - rim.from, point - rim.from) >= 0 &&
                    std::abs(rim.ground.at(nearest) - ground.at(nearest)) <= gait_->step + 0.01 * radius_)
                    walls_->addEdge(rim.from, rim.to, point, 2 * radius_ * batch_->dt);
            });
    }

    /// What walls leave of its move.
    Vec3 slide(Vec3 start) const {
        const Slab body{{pointOf(start), start.y}, gait_->waist(radius_), gait_->top(radius_)};
        walls_->gather(*near_, body, reachOf(feet_, start + move_), radius_);
        addEdges(start);
        const Point to = pointOf(start) + pointOf(move_);
        const Point end = walls_->isEmpty() ? to : walls_->slide(pointOf(feet_), to);
        meet(walls_->isEmpty() ? std::span<const WallsAround::Contact>() : walls_->contacts(), pointOf(start - feet_));
        if (end == to) return move_;
        // A push may have taken it beyond the obstacles that were found for its own move.
        if (glm::distance(end, to) > radius_) findNear(atHeight(end, start.y), atHeight(end, start.y));
        return atHeight(end - pointOf(start), 0);
    }

    /// Turns its velocity, and reports a contact unless it only carries on.
    void meet(std::span<const WallsAround::Contact> contacts, Point carried) const {
        const Agent& agent = batch_->parameters->agent;
        const PlacedObstacle* touched = nullptr;
        float hardest = 0;
        for (const WallsAround::Contact& contact : contacts) {
            const Vec3 out = atHeight(contact.out, 0);
            const Vec3 velocity = batch_->now(Members::Velocity)[member_];
            const Vec3 wall = atHeight(contact.carried - carried, 0) / batch_->dt;
            const float approach = std::max(glm::dot(wall - velocity, out), 0.F);
            const float bounce = contact.obstacle ? agent.bounce : 0;
            batch_->now(Members::Velocity).set(member_, velocity + out * (approach * (1 + bounce)));
            const Vec3 intent = batch_->intents()[member_];
            if (bounce > 0)
                batch_->intents().set(member_, intent - out * (std::min(glm::dot(intent, out), 0.F) * (1 + bounce)));
            if (contact.obstacle && (!touched || approach > hardest))
                std::tie(touched, hardest) = std::pair(contact.obstacle, approach);
        }
        const auto column = batch_->plan->columns.touch;
        if (!column) return;
        PackedOptional<std::uint32_t>& touch = batch_->attribute(*column, member_);
        const bool wasTouching =
            bool(std::exchange(touch, touched ? std::uint32_t(touched->entity) : PackedOptional<std::uint32_t>()));
        if (touched && !wasTouching)
            batch_->report(member_, "contact", batch_->context->plan().idOf(touched->entity)).impulse =
                agent.mass * hardest * (1 + agent.bounce);
    }

    void noteWalls(Point position) const {
        std::array<Walk::Wall, 2>& nearest = walk_->walls;
        nearest = {};
        const auto isBefore = [](const Walk::Wall& one, const Walk::Wall& other) {
            return other.out == Vec2(0) ||
                   std::tuple(one.gap, one.out.x, one.out.y) < std::tuple(other.gap, other.out.x, other.out.y);
        };
        walls_->forEachWithin(position, wallSight * radius_, [&](Vec2 out, float gap) {
            if (isBefore({out, gap}, nearest[0])) nearest[0] = {out, gap};
        });
        if (nearest[0].out == Vec2(0)) return;
        walls_->forEachWithin(position, wallSight * radius_, [&](Vec2 out, float gap) {
            if (glm::dot(out, nearest[0].out) < 0.3F && isBefore({out, gap}, nearest[1])) nearest[1] = {out, gap};
        });
    }

    const Batch* batch_;
    std::size_t member_;
    const Gait* gait_;
    Walk* walk_;
    std::vector<const PlacedObstacle*>* near_;
    WallsAround* walls_;
    float radius_;
    Vec3 feet_;  ///< As the tick began.
    Vec3 move_;  ///< Over the ground that it stands on.
    bool isRiding_ = false;
};

}  // namespace

void WalkingLocomotion::afterCollisions(const Batch& batch) const {
    const std::optional<Column<Crossing>> crossing = batch.plan->columns.crossing;
    for (std::size_t member = 0; member < batch.count; ++member) {
        batch.now(Members::Heading).set(member, batch.heading(member));
        if (!crossing || !batch.attribute(*crossing, member).isActive()) Footfall(batch, member).take();
    }
}

void settleWalkers(WorldState& world, const SolidsInPlace& solids) {
    static thread_local std::vector<const PlacedObstacle*> near;
    static thread_local WallsAround walls;
    for (Flock& flock : world.flocks) {
        const FlockPlan::Columns& columns = flock.plan->columns;
        const auto footing = columns.footing;
        for (std::size_t slot = 0; footing && slot < flock.count(); ++slot) {
            if (flock.now[*footing][slot]) continue;
            const Gait& gait = known(flock.parameters.walking);
            const float radius = flock.parameters.radiusOf(flock.index[slot]);
            const float body = std::max(radius, smallestWalker);
            Vec3 position = flock.now[Members::Position][slot];
            float height = groundAtBirth(solids, flock.plan->entity, position, gait, body, near);
            const Point point = pointOf(position);
            const Rect reach = Rect{point, point}.grown(4 * body);
            solids.findNear(reach.column(height, height + gait.top(body)), flock.plan->entity, near);
            walls.gather(near, {{point, height}, gait.waist(body), gait.top(body)}, reach, body);
            if (const Point clear = walls.slide(point, point); clear != point) {
                position = atHeight(clear, height + radius);
                height = groundAtBirth(solids, flock.plan->entity, position, gait, body, near);
            }
            position.y = height + radius;
            for (Members* members : {&flock.now, &flock.before}) {
                (*members)[Members::Position].set(slot, position);
                (*members)[*footing][slot] = height;
                (*members)[known(columns.walk)][slot] = {};
                (*members)[known(columns.intent)].set(slot, across(flock.now[Members::Velocity][slot], worldUp));
                if (columns.crossing) (*members)[*columns.crossing][slot] = {};
            }
        }
    }
}

}  // namespace covey
