// Bends a wanted direction round boxes, spheres and cylinders. To the right, the left, up and down, bisection finds the
// least bend that clears the grown obstacles, and the cheapest side wins. A member favors the side that it took in the
// last tick, so it does not dither. It changes directions and adds no force, unlike the goal of Reynolds (1999), so it
// never fights another goal.

#include "core/sim/steering/obstacle_avoidance.h"

#include <algorithm>
#include <utility>

#include "core/sim/collision/collide.h"
#include "core/sim/context/batch_bounds.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/simd/vectorized.h"
#include "core/sim/steering/agent_limits.h"
#include "core/sim/steering/goal.h"
#include "core/sim/steering/mesh_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// How much better, in cosines, another way round has to be before it gives up the one that it has begun on.
constexpr float loyalty = 0.35F;

/// The room that it means to leave between its body and an obstacle. Its turns lag, by more at speed.
float clearanceFor(float radius, float speed) { return radius + speed * responseSeconds / 2; }

/// A walker looks out at its waist, over what it can step on.
Vec3 eyeOf(const Batch& batch, std::size_t member) {
    const std::optional<Gait>& walking = batch.parameters->walking;
    const float radius = batch.limits->radius[member];
    return batch.position(member) + worldUp * (walking ? walking->waist(radius) - radius : 0);
}

/// In m/s: how the wind carries one that is not on foot.
Vec3 driftOf(const Batch& batch, std::size_t member) {
    const WindField& wind = batch.context->windField();
    if (wind.isStill() || batch.parameters->walking) return Vec3(0);
    return wind.velocityAt(batch.position(member)) * batch.parameters->agent.freeAxes() * batch.parameters->agent.wind;
}

/// From `direction` at 0, through `side` at 1, to straight back at 2.
Vec3 bent(Vec3 direction, Vec3 side, float bend) {
    return glm::normalize(direction * (1 - bend) + side * (1 - std::abs(1 - bend)));
}

/// The least bend of a direction that is clear, toward each of four sides. It tries four bends for each side at once.
class LeastBends {
public:
    LeastBends(std::span<const Solid::Sightlines> shells, Vec3 direction, float range, const std::array<Vec3, 4>& sides,
               SimdLevel simd)
        : shells_(shells), direction_(direction), range_(range), simd_(simd) {
        for (std::size_t probe = 0; probe < probes; ++probe) this->sides().set(probe, sides.at(probe / 4));
        bracket({0.125F, 0.3F, 0.5F, 0.75F});
        if (std::ranges::count(clear_, 0.F) > 0) bracket({1.F, 1.3F, 1.6F, 1.9F});
        // Enough that the steps of the result cannot be seen as a tremble.
        for (int round = 0; round < 4; ++round) halveTwice();
    }

    std::optional<Vec3> clearToward(std::size_t side) const {
        const Vec3 toward(sides_[0][4 * side], sides_[1][4 * side], sides_[2][4 * side]);
        return clear_[side] == 0 ? std::nullopt : std::optional(bent(direction_, toward, clear_[side]));
    }

private:
    static constexpr std::size_t probes = 16;
    template <class T>
    using Probes = std::array<T, probes>;

    Vectors<float> sides() { return {sides_[0].data(), sides_[1].data(), sides_[2].data()}; }

    Probes<std::uint32_t> areBlocked(const Probes<float>& bends) {
        Probes<std::uint32_t> result{};
        for (const Solid::Sightlines& shell : shells_)
            vectorized(
                simd_, probes, [&, shell, sides = sides(), direction = direction_, range = range_](std::size_t probe) {
                    result[probe] |= shell.isBlocked(bent(direction, sides[probe], bends[probe]) * range) ? 1 : 0;
                });
        return result;
    }

    /// For the sides that have no clear bend yet, tries these in turn.
    void bracket(const std::array<float, 4>& tried) {
        Probes<float> bends;
        for (std::size_t probe = 0; probe < probes; ++probe) bends[probe] = tried[probe % 4];
        const Probes<std::uint32_t> isBlocked = areBlocked(bends);
        for (std::size_t probe = 0; probe < probes; ++probe)
            if (clear_[probe / 4] == 0) (isBlocked[probe] != 0 ? blocked_ : clear_)[probe / 4] = bends[probe];
    }

    /// Tries the middle of each bracket, and the middles of both its halves.
    void halveTwice() {
        Probes<float> bends;
        for (std::size_t side = 0; side < 4; ++side) {
            const float middle = (blocked_[side] + clear_[side]) / 2;
            std::ranges::copy(
                std::array{blocked_[side], (blocked_[side] + middle) / 2, middle, (middle + clear_[side]) / 2},
                &bends[4 * side]);
        }
        const Probes<std::uint32_t> isBlocked = areBlocked(bends);
        for (std::size_t side = 0; side < 4; ++side) {
            if (clear_[side] == 0) continue;
            const std::size_t half = 4 * side + 2 * std::size_t{isBlocked[4 * side + 2]};
            const std::size_t quarter = half + isBlocked[half + 1];
            blocked_[side] = bends[quarter];
            clear_[side] = std::array{bends[(quarter + 1) % probes], clear_[side]}[quarter % 4 / 3];
        }
    }

    std::span<const Solid::Sightlines> shells_;
    Vec3 direction_;
    float range_;
    SimdLevel simd_;
    std::array<Probes<float>, 3> sides_;
    // For each side, the bends between which the least lies. The clear one is 0 if none has been found.
    std::array<float, 4> blocked_{};
    std::array<float, 4> clear_{};
};

}  // namespace

bool ObstacleAvoidance::prepare(const Batch& batch, const std::optional<Aabb>& allowed) {
    if (!batch.plan->columns.side) return false;
    sideColumn_ = known(batch.plan->columns.side);
    for (std::size_t i = 0; i < batch.count; ++i) {
        lastSide_[i] = std::exchange(batch.attribute(sideColumn_, i), Side::None);
        lookAhead_[i] = 0;
    }
    allowed_ = allowed;
    float furthest = 0;
    for (std::size_t goal = 0; goal < batch.plan->goals.size(); ++goal) {
        const GoalPlan& plan = batch.plan->goals[goal];
        const std::optional<float> lookAhead = plan.module->obstacleLookAhead(fieldsOf(plan, *batch.entity));
        if (!lookAhead) continue;
        BatchColumn<float> weights;
        if (!weigh(batch, goal, weights)) continue;

        for (std::size_t i = 0; i < batch.count; ++i) {
            if (weights[i] > 0) lookAhead_[i] = std::max(lookAhead_[i], *lookAhead);
            const float speed = batch.limits->maxSpeed[i];
            furthest = std::max(furthest, speed * lookAhead_[i] + 6 * clearanceFor(batch.limits->radius[i], speed));
        }
    }
    if (furthest == 0) return false;
    const float lift =
        batch.parameters->walking ? batch.parameters->walking->waist(2 * batch.parameters->agent.radius) : 0;
    const Aabb reach = boxAround(batch, batch.before(Members::Position)).grown(furthest + lift);
    if (batch.context->solids().exceeds(reach, mostSharedObstacles)) {
        ownReach_ = furthest + lift;
        std::fill_n(leeway_.begin(), batch.count, 0.F);
        return true;
    }
    ownReach_.reset();
    batch.context->solids().findNear(reach, batch.plan->entity, near_);
    findLeeway(batch, near_, leeway_);
    for (std::size_t i = 0; i < batch.count; ++i) {
        const float radius = batch.limits->radius[i];
        const float speed = batch.limits->maxSpeed[i];
        leeway_[i] -= speed * lookAhead_[i] + 3 * radius + 2 * clearanceFor(radius, speed) + lift;
    }
    setMeshesApart();
    return !near_.empty() || !meshes_.empty();
}

void ObstacleAvoidance::setMeshesApart() {
    const auto isMesh = [](const PlacedObstacle* obstacle) { return obstacle->mesh.has_value(); };
    meshes_.clear();
    std::ranges::copy_if(near_, std::back_inserter(meshes_), isMesh);
    std::erase_if(near_, isMesh);
}

void ObstacleAvoidance::findOwnObstacles(const Batch& batch, std::size_t member) {
    if (!ownReach_) return;
    const Vec3 position = batch.position(member);
    batch.context->solids().findNear(Aabb{position, position}.grown(*ownReach_), batch.plan->entity, near_);
    setMeshesApart();
}

Vec3 ObstacleAvoidance::around(const Batch& batch, std::size_t member, Vec3 direction, float speed, float distance,
                               Heed heed) {
    if (lookAhead_[member] == 0 || direction == Vec3(0)) return direction;
    findOwnObstacles(batch, member);
    heed_ = heed;
    speed = std::min(speed, batch.limits->maxSpeed[member]);
    const Vec3 drift = driftOf(batch, member);
    if (drift == Vec3(0)) return clearTrack(batch, member, direction, speed, distance);

    // It is its track over the ground that has to be clear. To keep to that it heads partly into the wind.
    const Vec3 velocity = direction * speed + drift;
    const Vec3 track = unitOr(velocity, direction);
    const Vec3 clear =
        clearTrack(batch, member, track, std::min(glm::length(velocity), batch.limits->maxSpeed[member]), distance);
    if (clear == track) return direction;
    const Vec3 crosswind = across(drift, clear);
    return unitOr(clear * std::sqrt(std::max(speed * speed - lengthSquared(crosswind), 0.F)) - crosswind, clear);
}

Vec3 ObstacleAvoidance::clearTrack(const Batch& batch, std::size_t member, Vec3 direction, float speed,
                                   float distance) {
    const Agent& agent = batch.parameters->agent;
    const float radius = batch.limits->radius[member];
    const float margin = batch.parameters->walking ? 1.05F * radius : radius + clearanceFor(radius, speed);
    position_ = eyeOf(batch, member);
    // A target that lies close to an obstacle is not behind it.
    range_ = std::min(speed * lookAhead_[member] + radius, distance - margin);
    if (range_ <= 0) return direction;
    for (const PlacedObstacle* obstacle : meshes_)
        if (const std::optional<PlacedMesh>& mesh = obstacle->mesh; mesh && heeds(*obstacle))
            direction = wayPast(*mesh, {position_, direction, batch.heading(member), range_, margin, batch.parameters});
    if (near_.empty()) return direction;

    // Most have nothing ahead. A shell's corner reaches two margins past its obstacle's box.
    const Aabb way = Aabb::around(position_, position_ + direction * range_).grown(2 * margin);
    if (std::ranges::none_of(near_, [&](const PlacedObstacle* obstacle) { return obstacle->bounds.overlaps(way); }))
        return direction;
    findShells(*batch.parameters, direction, margin);
    const auto blocker =
        std::ranges::find_if(shells_, [&](const Solid& shell) { return shell.blocks(position_, direction * range_); });
    if (blocker == shells_.end() || (batch.parameters->walking && leadsThroughGap(direction, radius))) return direction;

    const Vec3 right = unitOr(glm::cross(direction, agent.levelUp()), anyPerpendicular(direction));
    const Vec3 up = glm::cross(right, direction);
    const std::array sides{right, -right, up, -up};
    const Vec3 opening =
        batch.parameters->walking ? towardOpening(batch, *blocker, direction, distance, radius) : Vec3(0);
    sightlines_.clear();
    for (const Solid& shell : shells_) sightlines_.emplace_back(shell, position_);
    const LeastBends bends(sightlines_, direction, range_, sides, batch.simd);
    Vec3 best = direction;
    float bestScore = -everywhere;
    Side& chosenSide = batch.attribute(sideColumn_, member);
    for (std::size_t side = 0; side < (agent.plane == Plane::None ? 4 : 2); ++side) {
        const std::optional<Vec3> clear = bends.clearToward(side);
        if (!clear) continue;
        const float score = glm::dot(*clear, direction + batch.heading(member)) +
                            (Side(side + 1) == lastSide_[member] ? loyalty : 0) +
                            (glm::dot(sides.at(side), opening) > 0 ? 4.F : 0.F) -
                            costOf(*blocker, sides.at(side) * agent.freeAxes(), *clear);
        if (score <= bestScore + 1e-5F) continue;
        best = *clear;
        bestScore = score;
        chosenSide = Side(side + 1);
    }
    lastSide_[member] = chosenSide;
    return best;
}

void ObstacleAvoidance::findShells(const FlockParameters& flock, Vec3 direction, float margin) {
    const Aabb reach = Aabb{position_, position_}.grown(range_ + 2 * margin);
    shells_.clear();
    for (const PlacedObstacle* obstacle : near_) {
        if (!obstacle->bounds.overlaps(reach) || !heeds(*obstacle)) continue;
        // A ramp is no wall.
        if (const std::optional<Gait>& walking = flock.walking;
            walking &&
            obstacle->solid.sweep(position_, direction * (range_ + 2 * margin)).value_or(Solid::Hit{}).normal.y >=
                walking->slope.cos)
            continue;
        Solid shell = obstacle->solid.grown(margin, flock.agent.freeAxes());
        // One that is too close already at least gets no closer.
        if (shell.contains(position_))
            shell = obstacle->solid.grown(
                std::max(margin - 1.1F * shell.exitFrom(position_, flock.agent.freeAxes()).distance - 1e-3F, 0.F),
                flock.agent.freeAxes());
        shells_.push_back(shell);
    }
}

Vec3 ObstacleAvoidance::pressure(const Batch& batch, std::size_t member, float speed) {
    findOwnObstacles(batch, member);
    const Vec3 position = batch.position(member);
    const Vec3 axes = batch.parameters->agent.freeAxes();
    const float clearance = clearanceFor(batch.limits->radius[member], speed);
    const float margin = batch.limits->radius[member] + clearance;
    Vec3 sum(0);
    for (const PlacedObstacle* obstacle : meshes_)
        if (const std::optional<PlacedMesh>& mesh = obstacle->mesh;
            mesh && batch.parameters->agent.plane == Plane::None)
            sum += pressureFrom(*mesh, position, margin, clearance) * (speed / (speed + 1));
    for (const PlacedObstacle* obstacle : near_) {
        if (!obstacle->bounds.overlaps(Aabb{position, position}.grown(2 * margin))) continue;
        const Solid shell = obstacle->solid.grown(margin, axes);
        if (!shell.contains(position)) continue;
        const Solid::Exit exit = shell.exitFrom(position, axes);
        sum += exit.direction * (std::min(exit.distance / (clearance + 1e-6F), 1.F) * speed / (speed + 1));
    }
    return sum;
}

Vec3 ObstacleAvoidance::towardOpening(const Batch& batch, const Solid& blocker, Vec3 direction, float distance,
                                      float radius) const {
    const std::optional<Solid::Hit> hit = blocker.sweep(position_, direction * range_);
    if (!hit || distance == everywhere) return Vec3(0);
    const Vec3 out = unitOr(across(hit->normal, worldUp), -direction);
    const Vec3 along = across(direction * (distance - range_ * hit->share), out);
    const Vec3 abreast = position_ + direction * (range_ * hit->share) + along;
    const EntityIndex own = batch.plan->entity;
    return batch.context->solids().hides(abreast, abreast - out * (3 * radius), own, own) ? Vec3(0) : along;
}

bool ObstacleAvoidance::leadsThroughGap(Vec3 direction, float radius) const {
    const Vec3 side = glm::cross(direction, worldUp) * (2.5F * radius);
    const auto isBlockedAt = [&](Vec3 offset) {
        return std::ranges::any_of(near_, [&](const PlacedObstacle* obstacle) {
            return obstacle->solid.blocks(position_, direction * range_ + offset);
        });
    };
    return !isBlockedAt(Vec3(0)) && isBlockedAt(side) && isBlockedAt(-side);
}

float ObstacleAvoidance::costOf(const Solid& blocker, Vec3 side, Vec3 clear) const {
    // Close to a tall pillar, up is as clear as round, but it is a long way to the top.
    const Vec3 toCenter = blocker.center() - position_;
    const float toEdge =
        std::max(glm::dot(toCenter, side) + glm::dot(blocker.bounds().high - blocker.center(), glm::abs(side)), 0.F);
    const float length = 1.5F * glm::dot(clear, side) * toEdge / (toEdge + range_);
    const Vec3 abreast = position_ + clear * std::clamp(glm::dot(toCenter, clear), range_ / 4, range_);
    const bool leavesBounds =
        allowed_ && glm::dot(abreast - glm::clamp(abreast, allowed_->low, allowed_->high), side) > 0;
    return length + (leavesBounds ? 4.F : 0.F);
}

}  // namespace covey
