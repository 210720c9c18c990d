// Agents against obstacles, by collide and slide (Fauerby, 2003). The center is swept against each obstacle grown by
// the body's radius, and what is left of the move slides or bounces on, three times at most. No center crosses an
// obstacle that stands still, however thin that is and however fast the agent.

#include "core/sim/collision/collide.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/sim/context/batch_bounds.h"
#include "core/sim/context/tick_context.h"

namespace covey {
namespace {

/// A grown solid's corner reaches this many margins past its box, unless it is badly sheared.
constexpr float cornerReach = 2;
constexpr int mostSlides = 3;

/// One member's way through one tick.
class SweptMove {
public:
    SweptMove(const Batch& batch, std::size_t member, const std::optional<Aabb>& allowed, CollisionScratch& scratch)
        : batch_(&batch),
          member_(member),
          agent_(&batch.parameters->agent),
          allowed_(allowed ? &*allowed : nullptr),
          scratch_(&scratch),
          velocity_(batch.now(Members::Velocity)[member]) {}

    bool hasTouched() const { return touched_ != nullptr; }
    Vec3 confined(Vec3 point) const {
        return allowed_ ? point + (glm::clamp(point, allowed_->low, allowed_->high) - point) * agent_->freeAxes()
                        : point;
    }

    /// Where it ends up. Whatever the sliding does, the straight line there enters no obstacle that stands still.
    Vec3 travel(Vec3 from, Vec3 to) {
        gap_ = 1e-4F + 2e-7F * glm::length(from);
        if (!scratch_->hasMeshes) return amongSolids(from, to);
        Vec3 goal = to;
        for (const PlacedObstacle* obstacle : scratch_->near)
            if (obstacle->mesh) goal = offMesh(*obstacle, *obstacle->mesh, from, goal);
        const Vec3 end = amongSolids(from, goal == to ? to : confined(goal));
        if (end == to && !touched_) return end;
        const bool isCutOff = std::ranges::any_of(scratch_->near, [&](const PlacedObstacle* obstacle) {
            return obstacle->mesh && !obstacle->motion &&
                   obstacle->mesh->sweep(from, end - from).value_or(Solid::Hit{}).share > 0;
        });
        return isCutOff ? from : end;
    }

    /// Sets the velocity, and reports the contact unless it only carries on.
    void conclude(PackedOptional<std::uint32_t>& touch) const {
        const bool wasTouching = bool(std::exchange(touch, {}));
        if (touched_) touch = std::uint32_t(touched_->entity);
        if (!touched_) return;
        // One that cannot slow down keeps going along the surface; head on, to its right.
        const float least = leastSpeedInContact(*batch_, member_);
        const Vec3 aside = unitOr(glm::cross(agent_->levelUp(), normal_), anyPerpendicular(normal_));
        const bool isTooSlow = lengthSquared(velocity_) < least * least;
        const Vec3 onward = lengthSquared(velocity_) > 1e-8F * least * least ? glm::normalize(velocity_) : aside;
        batch_->now(Members::Velocity).set(member_, isTooSlow ? onward * least : velocity_);
        if (!wasTouching || hardest_ > leaning() + least * 0.5F)
            batch_->report(member_, "contact", batch_->context->plan().idOf(touched_->entity)).impulse = impulse_;
    }

private:
    /// The center is swept, and then the body is pushed clear.
    Vec3 offMesh(const PlacedObstacle& obstacle, const PlacedMesh& mesh, Vec3 from, Vec3 to) {
        const float radius = batch_->limits->radius[member_];
        const Vec3 carried = obstacle.motion ? (obstacle.motion->point(from) - from) * agent_->freeAxes() : Vec3(0);
        Vec3 at = from + carried;
        Vec3 rest = to - at;
        const float clearance = mesh.clearance(at) - glm::length(rest);
        if (clearance > radius) return to;
        for (int slide = 0; slide < mostSlides; ++slide) {
            const std::optional<Solid::Hit> hit = clearance > gap_ ? std::nullopt : mesh.sweep(at, rest);
            if (!hit) {
                at = touched_ ? at + rest : to;
                break;
            }
            const Vec3 normal = flattened(hit->normal, rest);
            at += rest * std::max(hit->share - 10 * gap_ / glm::length(rest), 0.F);
            rest = (rest - normal * (glm::dot(rest, normal) * touch(obstacle, normal, carried / batch_->dt))) *
                       (1 - hit->share) +
                   normal * gap_;
        }
        // One that keeps to the level is not pushed by what it stands on.
        const float lowest = agent_->plane == Plane::Xz ? at.y - 0.02F * radius : -everywhere;
        for (int wall = 0; wall < 2; ++wall) {
            const std::optional<Solid::Exit> gap = mesh.gapTo(at, radius, lowest);
            if (!gap) break;
            const Vec3 push = gap->direction * agent_->freeAxes() * (radius - gap->distance + gap_);
            if (lengthSquared(push) < 1e-12F) break;
            touch(obstacle, glm::normalize(push), carried / batch_->dt);
            at += push;
        }
        return at;
    }

    Vec3 amongSolids(Vec3 from, Vec3 to) {
        scratch_->shells.clear();
        addShells(scratch_->near, from, reachOf(from, to - from));
        if (scratch_->shells.empty()) return to;
        Vec3 rest = to - from;
        for (CollisionScratch::Shell& shell : scratch_->shells) rest = outOf(shell, from, rest);
        if (touched_) {
            // A push can carry it much further than it meant to go.
            batch_->context->solids().findNear(reachOf(from, rest), batch_->plan->entity, scratch_->further);
            addShells(scratch_->further, from, reachOf(from, rest));
        }

        Vec3 at = from;
        std::optional<Vec3> firstStop;
        for (int slide = 0; slide < mostSlides && rest != Vec3(0); ++slide) {
            at = moved(at, rest);
            firstStop = firstStop.value_or(at);
        }
        if (!touched_) return to;
        const Vec3 stop = firstStop.value_or(from);
        for (const Vec3 end : {confined(at), confined(stop)})
            if (canReach(from, end)) return end;
        // One that an obstacle keeps out of its bounds still slides along it.
        if (confined(from) == from || !canReach(from, stop)) return from;
        return canReach(from, at) ? at : stop;
    }

    /// A slide stays within the length of the move.
    Aabb reachOf(Vec3 from, Vec3 move) const {
        return Aabb{from, from}.grown(glm::length(move) + cornerReach * batch_->limits->radius[member_]);
    }

    void addShells(std::span<const PlacedObstacle* const> obstacles, Vec3 from, const Aabb& reach) {
        std::vector<CollisionScratch::Shell>& shells = scratch_->shells;
        for (const PlacedObstacle* obstacle : obstacles)
            if (!obstacle->mesh && obstacle->bounds.overlaps(reach) &&
                std::ranges::find(shells, obstacle, &CollisionScratch::Shell::obstacle) == shells.end())
                shells.push_back({obstacle,
                                  obstacle->solid.rounded(batch_->limits->radius[member_], agent_->freeAxes(),
                                                          obstacle->motion ? obstacle->motion->point(from) : from),
                                  true});
    }

    /// Without its center crossing an obstacle that stands still, or its bounds pressing its body into one.
    bool canReach(Vec3 from, Vec3 end) const {
        return std::ranges::none_of(scratch_->shells, [&](const CollisionScratch::Shell& shell) {
            return !shell.obstacle->motion &&
                   (shell.obstacle->solid.blocks(from, end - from) || (shell.isSwept && shell.solid.contains(end)));
        });
    }

    /// The move, changed to end outside a shell that it starts in or that runs into it.
    Vec3 outOf(CollisionScratch::Shell& shell, Vec3 from, Vec3 move) {
        // In the obstacle's own frame, the move begins where the obstacle would have carried it.
        const Vec3 carried =
            shell.obstacle->motion ? (shell.obstacle->motion->point(from) - from) * agent_->freeAxes() : Vec3(0);
        Vec3 surface = carried;
        Vec3 normal(0);
        if (shell.solid.contains(from + carried)) {
            // One that is buried would be put straight back by its bounds if it left on their side.
            const bool isBuried = shell.obstacle->solid.contains(from + carried);
            const Solid::Exit exit =
                shell.solid.exitFrom(from + carried, agent_->freeAxes(), isBuried ? allowed_ : nullptr);
            normal = exit.direction;
            surface += normal * exit.distance;
        } else if (!shell.obstacle->motion) {
            return move;
        } else if (const auto hit = shell.solid.sweep(from + carried, move - carried)) {
            normal = flattened(hit->normal, move - carried);
            surface += (move - carried) * hit->share;
        }
        shell.isSwept = false;
        const float depth = glm::dot(surface - move, normal);
        if (depth <= 0) return move;
        touch(*shell.obstacle, normal, carried / batch_->dt);
        return move + normal * (depth + gap_);
    }

    /// Moves up to the first shell in the way, and leaves in `rest` what slides or bounces on from there.
    Vec3 moved(Vec3 from, Vec3& rest) {
        const CollisionScratch::Shell* first = nullptr;
        Solid::Hit hit{1, {}};
        for (const CollisionScratch::Shell& shell : scratch_->shells) {
            const std::optional<Solid::Hit> other = shell.isSwept ? shell.solid.sweep(from, rest) : std::nullopt;
            if (!other || other->share >= hit.share) continue;
            hit = *other;
            first = &shell;
        }
        if (!first) return from + std::exchange(rest, Vec3(0));
        const Vec3 normal = flattened(hit.normal, rest);
        const Vec3 stop = from + rest * hit.share + normal * gap_;
        rest = (rest - normal * (glm::dot(rest, normal) * touch(*first->obstacle, normal, Vec3(0)))) * (1 - hit.share);
        return stop;
    }

    Vec3 flattened(Vec3 normal, Vec3 move) const { return unitOr(normal * agent_->freeAxes(), unitOr(-move, Vec3(0))); }

    /// The speed into a surface that leaning on it can build up. It does not count as a new hit.
    float leaning() const {
        return 2 * batch_->dt * (batch_->limits->maxAcceleration[member_] + std::abs(agent_->gravity));
    }

    /// Turns the velocity, and returns by how many times its part along the normal.
    float touch(const PlacedObstacle& obstacle, Vec3 normal, Vec3 obstacleVelocity) {
        const float approach = std::max(glm::dot(obstacleVelocity - velocity_, normal), 0.F);
        const float rebound = approach > 2 * batch_->dt * std::abs(agent_->gravity) ? 1 + agent_->bounce : 1;
        velocity_ += normal * (approach * rebound);
        if (!touched_ || approach > hardest_) {
            touched_ = &obstacle;
            normal_ = normal;
            hardest_ = approach;
            impulse_ = agent_->mass * approach * rebound;
        }
        return rebound;
    }

    const Batch* batch_;
    std::size_t member_;
    const Agent* agent_;
    const Aabb* allowed_;
    CollisionScratch* scratch_;
    Vec3 velocity_;
    float gap_ = 0;  ///< It stops this far short of a surface, which is more than rounding can take away.
    // Of the hardest contact:
    const PlacedObstacle* touched_ = nullptr;
    Vec3 normal_{0};
    float hardest_ = 0;
    float impulse_ = 0;
};

}  // namespace

float leastSpeedInContact(const Batch& batch, std::size_t member) {
    if (const auto perch = batch.plan->columns.perch;
        perch && batch.attribute(*perch, member).move != Perch::Move::None)
        return 0;
    if (const auto hover = batch.plan->columns.hover; hover && batch.attribute(*hover, member).secondsLeft > 0)
        return 0;
    return batch.plan->blend == Blend::Direction ? glm::length(batch.now(Members::Velocity)[member])
                                                 : batch.limits->minSpeed[member];
}

void collide(const Batch& batch, const std::optional<Aabb>& allowed, CollisionScratch& scratch) {
    const FlockPlan::Columns& columns = batch.plan->columns;
    const auto touchColumn = columns.touch;
    if (!touchColumn || batch.parameters->walking) return;
    const Vectors<float> positions = batch.now(Members::Position);
    const Aabb speeds = boxAround(batch, batch.now(Members::Velocity));
    const float reach =
        glm::length(glm::max(-speeds.low, speeds.high)) * batch.dt + 2 * cornerReach * batch.parameters->agent.radius;
    const Aabb box = boxAround(batch, batch.before(Members::Position)).joined(boxAround(batch, positions));
    const auto findNear = [&](const Aabb& around) {
        batch.context->solids().findNear(around.grown(reach), batch.plan->entity, scratch.near);
        scratch.hasMeshes = std::ranges::any_of(
            scratch.near, [](const PlacedObstacle* obstacle) { return obstacle->mesh.has_value(); });
    };
    const bool isShared = !batch.context->solids().exceeds(box.grown(reach), mostSharedObstacles);
    if (isShared) {
        findNear(box);
        findLeeway(batch, scratch.near, scratch.leeway);
    }

    for (std::size_t i = 0; i < batch.count; ++i) {
        std::uint8_t& jumped = batch.flock->jumped[batch.first + i];
        if (!isShared) findNear(Aabb::around(batch.position(i), positions[i]));
        const float room = isShared ? scratch.leeway[i] - 2 * cornerReach * batch.limits->radius[i] : 0;
        if (jumped == 0 && room > 0 && room * room > 2 * lengthSquared(positions[i] - batch.position(i))) {
            batch.attribute(*touchColumn, i) = {};
            continue;
        }
        SweptMove swept(batch, i, allowed, scratch);
        if (jumped == 0) {
            positions.set(i, swept.travel(batch.position(i), positions[i]));
        } else if (!columns.sling || batch.attribute(*columns.sling, i).flightTicks > 0) {
            // A wrap passes through nothing on its way across, only on the way out and the way in.
            const Vec3 move = batch.now(Members::Velocity)[i] * batch.dt;
            const Vec3 out = swept.travel(batch.position(i), batch.position(i) + move);
            const std::optional<Vec3> in =
                swept.hasTouched() ? std::nullopt : std::optional(swept.travel(positions[i] - move, positions[i]));
            jumped = in && swept.confined(*in) == *in ? 1 : 0;
            positions.set(i, jumped != 0 ? in.value_or(out) : swept.confined(out));
        }
        swept.conclude(batch.attribute(*touchColumn, i));
    }
}

}  // namespace covey
