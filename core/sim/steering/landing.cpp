#include "core/sim/steering/landing.h"

#include "core/sim/steering/detour.h"
#include "core/sim/steering/response.h"
#include "core/sim/steering/walking.h"
#include "core/sim/surroundings.h"

namespace covey {
namespace {

/// From this long before it would get there, its goals and limits give way to the landing.
constexpr float flareSeconds = 0.5F;

Random visitOf(const Batch& batch, const LandPlan& goal, std::size_t member) {
    return goal.random.of(batch.index(member)).of(std::uint64_t(batch.memory(goal.column + LandPlan::Visits, member)));
}

/// Somewhere on top of it; over a hole in it, the next try.
std::optional<Vec3> spotOn(const PlacedObstacle& obstacle, Random random) {
    const Aabb box = obstacle.mesh ? obstacle.mesh->bounds() : obstacle.solid.bounds();
    const Vec3 move = worldUp * (box.low.y - box.high.y - 2);
    for (int tries = 0; tries < 12; ++tries) {
        Vec3 from = box.center() + random.inCube() * (box.high - box.low) * (tries < 11 ? 0.48F : 0);
        from.y = box.high.y + 1;
        if (const std::optional<Solid::Hit> hit = obstacle.sweep(from, move); hit && hit->normal.y > 0.6F)
            return from + move * hit->share;
    }
    return std::nullopt;
}

/// Where its feet go.
Vec3 footholdOf(const Batch& batch, const LandPlan& goal, std::size_t member) {
    Random random = visitOf(batch, goal, member);
    const LandPlan::Perch& perch = goal.perches[random.bits() % goal.perches.size()];
    const ResolvedEntity& entity = batch.surroundings->plan().entity(perch.entity);
    const Placement placement = batch.surroundings->place(entity.mount);
    const std::span<const PlacedObstacle> obstacles = batch.surroundings->solids().obstacles();
    if (perch.wire.size() > 1) {
        const std::size_t piece = random.bits() % (perch.wire.size() - 1);
        return placement.point(glm::mix(perch.wire[piece], perch.wire[piece + 1], random.unit()));
    }
    if (const auto own = std::ranges::lower_bound(obstacles, perch.entity, {}, &PlacedObstacle::entity);
        own != obstacles.end() && own->entity == perch.entity)
        return spotOn(*own, random).value_or(Vec3(placement.origin.x, own->bounds.high.y, placement.origin.z));
    const std::optional<Volume>& volume = entity->volume;
    if (!volume) return placement.origin;
    const Vec3 across = volume->shape == SolidShape::Box ? random.inCube() : random.inBall({1, 0, 1});
    Vec3 spot = placement.point(Vec3(across.x, 1, across.z) * volume->size / 2.F);
    float height = 0;
    for (const PlacedObstacle& obstacle : obstacles)
        if (const PlacedObstacle* one = &obstacle; obstacle.bounds.overlaps({{spot.x, 0, spot.z}, spot}))
            height = std::max(height, Ground::under({&one, 1}, spot).height);
    spot.y = height;
    return spot;
}

Vec3 spotOf(const Batch& batch, const LandPlan& goal, std::size_t member) {
    return footholdOf(batch, goal, member) + worldUp * (batch.can->radius[member] * 1.02F);
}

/// It aims above its spot until it is nearly there, and so comes down on it.
Vec3 approachOf(const Batch& batch, std::size_t member, Vec3 spot) {
    const Vec3 offset = (spot - batch.position(member)) * batch.plan->agent.freeAxes();
    return offset +
           worldUp * batch.plan->agent.freeAxes() * std::min(0.5F * glm::length(Vec2(offset.x, offset.z)), 3.F);
}

void moveAt(const Batch& batch, std::size_t member, Vec3 velocity) {
    batch.now(Members::Velocity).set(member, velocity);
    batch.now(Members::Position).set(member, batch.position(member) + velocity * batch.dt);
}

/// True once it is down.
bool comeDown(const Batch& batch, std::size_t member, Vec3 spot) {
    const Vec3 offset = (spot - batch.position(member)) * batch.plan->agent.freeAxes();
    const float distance = glm::length(offset);
    const float fastest = batch.can->maxSpeed[member];
    const float flare = fastest * flareSeconds + 2 * batch.can->radius[member];
    if (distance > flare) return false;
    const float speed = fastest * std::sqrt(distance / flare) * 0.7F;
    if (distance <= std::max(speed * batch.dt, 0.1F * batch.can->radius[member])) return true;
    // Its own velocity counts for less and less.
    const float grip = std::min(batch.dt * (6 + 30 * (1 - distance / flare)), 1.F);
    moveAt(batch, member,
           glm::mix(batch.velocity(member), unitOr(approachOf(batch, member, spot), Vec3(0)) * speed, grip));
    return false;
}

}  // namespace

void pushFor(const Batch& batch, const LandPlan& goal, BatchVectors& push) {
    pushEach(batch, push, [&](std::size_t member) {
        if (batch.memory(goal.column + LandPlan::Phase, member) != LandPlan::coming) return Vec3(0);
        const Vec3 approach = approachOf(batch, member, spotOf(batch, goal, member));
        const float speed = batch.can->maxSpeed[member];
        return pushToward(batch, member,
                          wayRound(batch, member, unitOr(approach, Vec3(0)), speed, glm::length(approach)), speed);
    });
}

void workLanding(const Batch& batch, const LandPlan& goal) {
    for (std::size_t member = 0; member < batch.count; ++member) {
        float& phase = batch.memory(goal.column + LandPlan::Phase, member);
        float& wait = batch.memory(goal.column + LandPlan::Wait, member);
        const bool isWanted = batch.weights[member] != 0;
        wait = std::max(wait - batch.dt, 0.F);
        if (phase == LandPlan::away && wait == 0) phase = LandPlan::coming;
        if (phase == LandPlan::coming && isWanted && comeDown(batch, member, spotOf(batch, goal, member))) {
            phase = LandPlan::sitting;
            wait = goal.goal->stay.at(visitOf(batch, goal, member).of(1).unit());
            batch.reportToSelf(member, "land");
        }
        if (phase != LandPlan::sitting) continue;
        const Vec3 axes = batch.plan->agent.freeAxes();
        if (isWanted && wait > 0) {
            batch.now(Members::Position)
                .set(member, batch.position(member) + (spotOf(batch, goal, member) - batch.position(member)) * axes);
            batch.now(Members::Velocity).set(member, Vec3(0));
            continue;
        }
        phase = LandPlan::away;
        wait = isWanted ? goal.goal->away.at(visitOf(batch, goal, member).of(2).unit()) : 0;
        batch.memory(goal.column + LandPlan::Visits, member) += 1;
        moveAt(batch, member,
               unitOr((batch.heading(member) + worldUp) * axes, batch.heading(member)) *
                   std::max(batch.can->minSpeed[member], batch.can->maxSpeed[member] / 2));
        batch.reportToSelf(member, "takeOff");
    }
}

void sitLevel(const Batch& batch, const LandPlan& goal) {
    const Vec3 up = batch.plan->agent.levelUp();
    for (std::size_t member = 0; member < batch.count; ++member) {
        if (batch.memory(goal.column + LandPlan::Phase, member) != LandPlan::sitting) continue;
        const Vec3 was = batch.heading(member);
        const Vec3 heading =
            unitOr(glm::mix(was, unitOr(across(was, worldUp), modelFront), std::min(12 * batch.dt, 1.F)), was);
        batch.now(Members::Heading).set(member, heading);
        batch.now(Members::Up).set(member, unitOr(across(up, heading), anyPerpendicular(heading)));
    }
}

}  // namespace covey
