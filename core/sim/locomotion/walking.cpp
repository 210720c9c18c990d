// How a walker moves and turns. Its goals steer the velocity that it intends, as they would a steered agent's own. What
// it does is that, less what it gives up to those about it. So no goal fights the crowd, however long it has to wait.

#include "core/sim/context/tick_context.h"
#include "core/sim/locomotion/drift.h"
#include "core/sim/locomotion/locomotion.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/crowd_avoidance.h"

namespace covey {
namespace {

constexpr float secondsBetweenLooks = 0.133F;
/// In which one that wants nothing stops from its top speed.
constexpr float stoppingSeconds = 0.5F;
/// In which its pace follows its aim, as it slows and otherwise.
constexpr float brakingSeconds = 0.08F;
constexpr float easingSeconds = 0.2F;
/// Along a wall it goes this many times as fast as it would slide, up to the speed that it wants.
constexpr float wallEagerness = 4;
/// Degrees a second, for one that has no limit of its own.
constexpr double usualTurnRate = 720;

Vec3 nextIntent(const Batch& batch, std::size_t member) {
    const AgentLimits& limits = *batch.limits;
    const Vec3 steering = batch.steering->sum.view()[member];
    const Vec3 heading = batch.heading(member);
    Vec3 intent = batch.steeredVelocities()[member];
    if (batch.plan->blend == Blend::Direction) {
        intent = unitOr(heading + steering, heading) * glm::length(intent);
    } else {
        intent += cutTo(steering, limits.maxAcceleration[member]) * batch.dt;
        if (!batch.wishes[member].isLed) intent -= cutTo(intent, limits.maxSpeed[member] / stoppingSeconds * batch.dt);
    }
    intent /= 1 + batch.parameters->agent.drag * batch.dt;
    const float speed = glm::length(intent);
    const float allowed = std::min(std::max(speed, limits.minSpeed[member]), limits.maxSpeed[member]);
    if (allowed < 1e-10F) return Vec3(0);
    return allowed == speed ? intent : unitOr(intent, heading) * allowed;
}

/// Takes over what the goals have said that others, or later stages, need to know.
void noteWish(const Batch& batch, std::size_t member, Vec2 wanted, Walk& walk) {
    const Wish& wish = batch.wishes[member];
    const float least = 0.02F * batch.limits->maxSpeed[member];
    walk.way = glm::dot(wanted, wanted) > least * least ? glm::normalize(wanted) : Vec2(0);
    walk.restTicks = walk.way != Vec2(0) || wish.isShutOut ? 0 : std::min(walk.restTicks + 1, 1 << 30);
    const std::optional<Column<bool>> column = batch.plan->columns.hasRoute;
    const bool hasRoute = column && batch.attribute(*column, member);
    walk.keepsOffEdges = hasRoute || (column && !wish.isLed);
    walk.isShutOut = wish.isShutOut;
    // One without a route has no aim to measure progress by, so any motion counts.
    const bool isMoving = glm::dot(levelPart(batch.velocity(member)), walk.way) > least;
    if (!hasRoute)
        walk.stall = walk.way == Vec2(0) || isMoving ? 0 : std::min(walk.stall + batch.dt, walk.stallAhead + 0.1F);
    if (!wish.isLed) return;
    walk.remaining = wish.remaining;
    walk.stream = wish.remaining < everywhere ? wish.stream : batch.index(member) * 0x9e3779b9U;
}

void keepPace(const Batch& batch, std::size_t member, Vec2 wanted, Walk& walk) {
    const Wish& wish = batch.wishes[member];
    const auto ticksApart = std::max<std::uint32_t>(std::uint32_t(std::rint(secondsBetweenLooks / batch.dt)), 1);
    if (walk.way == Vec2(0) || wish.isDriven || !(batch.plan->isSolid || wish.avoided)) {
        walk.aim = {1, 0};
        walk.isPushing = false;
        walk.standstill = 0;
        walk.stallAhead = everywhere;
    } else if ((std::uint32_t(batch.tick) + batch.index(member)) % ticksApart == 0) {
        giveWay(batch, member, wanted, float(ticksApart) * batch.dt, walk);
    }
    const float seconds =
        glm::dot(walk.aim, walk.aim) < 0.8F * glm::dot(walk.pace, walk.pace) ? brakingSeconds : easingSeconds;
    const Vec2 gap = walk.pace - walk.aim;
    walk.pace = glm::dot(gap, gap) < 1e-4F ? walk.aim : walk.aim + gap * (seconds / (seconds + batch.dt));
}

}  // namespace

void WalkingLocomotion::move(const Batch& batch) const {
    const Vec3 windShare = Vec3(1, 0, 1) * (batch.parameters->agent.wind * batch.dt);
    for (std::size_t member = 0; member < batch.count; ++member) {
        Walk& walk = batch.attribute(known(batch.plan->columns.walk), member);
        const Vec3 intent = nextIntent(batch, member);
        batch.intents().set(member, intent);

        // It walks along a wall that it is up against, the faster the more that leads its way, and leans on it.
        Vec2 wanted = levelPart(intent);
        Vec2 leaning(0);
        if (const auto& [out, gap] = walk.walls[0];
            gap < 0.02F * batch.limits->radius[member] && glm::dot(wanted, out) < 0) {
            leaning = out * glm::dot(wanted, out);
            wanted =
                levelPart(cutTo(levelVector(wanted - leaning) * (batch.wishes[member].isDriven ? 1 : wallEagerness),
                                glm::length(wanted)));
            leaning *= 0.1F;
        }
        noteWish(batch, member, wanted, walk);
        keepPace(batch, member, wanted, walk);
        Vec3 velocity = levelVector((wanted + leaning) * walk.pace.x + rightOf(wanted) * walk.pace.y);
        // One that turns slowly cannot walk sideways at full speed meanwhile.
        if (batch.limits->turnCos[member] > -1)
            velocity *= std::clamp(0.2F + glm::dot(unitOr(velocity, Vec3(0)), batch.heading(member)), 0.2F, 1.F);

        batch.now(Members::Velocity).set(member, velocity);
        batch.moveBy(member, velocity * batch.dt + carryByWind(batch, member, windShare));
        if (needsCompensation(batch.position(member), batch.dt)) batch.commands->needsRemainders = true;
    }
}

void WalkingLocomotion::orient(const Batch& batch) const {
    const SinCos usual = sinCosDegrees(std::min(usualTurnRate * batch.dt, 180.0));
    for (std::size_t member = 0; member < batch.count; ++member) {
        // It faces where it goes and, as it slows to a shuffle or is pushed about, where it wants to go.
        const Walk& walk = batch.attribute(known(batch.plan->columns.walk), member);
        const Vec3 intent = batch.intents()[member];
        const Vec3 velocity = across(batch.now(Members::Velocity)[member], worldUp);
        const Vec3 wanted = velocity + intent * std::max(0.6F - 0.6F * glm::length(walk.pace), 0.02F);
        const float least = 0.01F * batch.limits->maxSpeed[member];
        Vec3 heading = batch.now(Members::Heading)[member];
        const bool hasLimit = batch.limits->turnCos[member] > -1;
        if (lengthSquared(wanted) > least * least + negligibleSquared)
            heading = turnedToward(
                heading, glm::normalize(wanted),
                hasLimit ? SinCos{batch.limits->turnSin[member], batch.limits->turnCos[member]} : usual, worldUp);
        batch.now(Members::Heading).set(member, heading);
        batch.now(Members::Up).set(member, worldUp);
    }
}

}  // namespace covey
