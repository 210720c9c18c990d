#include "core/sim/steering/copied_turns.h"

#include <tuple>

#include "core/sim/context/tick_context.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

// These, and those of `wheel`, are tuned together with the starlings preset on the experiments of docs/measurements.md.

/// How long a member steers to the heading of a turn, and of a fright. In the last half of that it eases off.
constexpr float copiedSeconds = 1;
constexpr float frightSeconds = 0.8F;
/// The time constant with which a flyer closes on that heading, in seconds.
constexpr float closingSeconds = 0.4F;
/// A flock turns further than this in several waves. One wave of a sharper turn would run it into itself.
constexpr double sharpestDegrees = 55;
/// Turns within 25° of a heading are not worth copying.
constexpr float cosOfSlightTurn = 0.9F;
/// A weaker turn is not passed on.
constexpr float weakestTurn = 0.25F;

/// How turns are ordered in time. It is never 0, which a member has at birth.
std::uint32_t stampAt(std::int64_t ticksSinceStart) { return std::uint32_t(ticksSinceStart + 1); }

/// Passes a turn to a member, unless it has that or a newer one.
void offerTurn(CopiedTurn turn, Flock& flock, std::size_t slot, float dt) {
    const std::optional<Column<CopiedTurn>> column = flock.plan->columns.copiedTurn;
    if (!column) return;
    CopiedTurn& own = flock.before[*column][slot];
    const bool isWaiting = own.strength > 0 && own.age < 0;
    // Of those that come while it waits it takes the greatest, so their order does not matter.
    const auto rank = [](const CopiedTurn& one) { return std::tuple(one.stamp, one.strength, one.heading.x); };
    if (turn.stamp < own.stamp || (turn.stamp == own.stamp && !isWaiting)) return;
    const AnimalLocomotion& animal = *flock.parameters.animal();
    // The root spreads the field's range: at 0.5 a turn fades in eight steps, and at 0.9 in fifty.
    turn.strength *= std::sqrt(std::sqrt(animal.catching));
    turn.heading = unitOr(turn.heading * flock.parameters.agent.freeAxes(), Vec3(0));
    if (turn.strength < weakestTurn || turn.heading == Vec3(0) || (isWaiting && rank(turn) <= rank(own))) return;
    // One that is making much the same turn has passed that on already.
    if (own.strength >= turn.strength && !isWaiting && glm::dot(own.heading, turn.heading) > cosOfSlightTurn) return;
    // Some are quicker than others. Rounding at random keeps the mean delay at any tick rate.
    Random random = flock.plan->variety.of(flock.index[slot]).of(turn.stamp);
    const float ticks = animal.reactionTime * random.between(0.65F, 1.3F) / dt;
    turn.age = isWaiting ? own.age : -std::max(std::int32_t(ticks + random.unit()), 1);
    own = turn;
}

/// Once in each interval, at a random time, one bird turns away from the side that another is on, or less often toward
/// it. The first draws the flock out thin, and the second drives a dense wave across it.
void wheel(Flock& flock, std::int64_t ticksSinceStart, float dt) {
    constexpr float awayShare = 0.65F;
    constexpr float slightestDegrees = 25;
    constexpr float steepestRise = 0.3F;
    const float perMinute = known(flock.parameters.flight).wheeling;
    if (perMinute == 0 || flock.count() == 0) return;
    const auto interval = std::int64_t(std::clamp(60 / (double(perMinute) * dt), 1.0, 1e15));
    Random random = flock.plan->wheeling.of(std::uint64_t(ticksSinceStart / interval));
    if (ticksSinceStart % interval != std::int64_t(double(interval) * random.between(0.2F, 0.8F))) return;

    const Vec3 up = flock.parameters.agent.levelUp();
    const ConstVectors positions = flock.before[Members::Position];
    // Of two at random, the one that is further from a third is the more likely to be at an edge.
    const Vec3 other = positions[random.bits() % flock.count()];
    std::size_t slot = random.bits() % flock.count();
    if (const std::size_t second = random.bits() % flock.count();
        lengthSquared(positions[second] - other) > lengthSquared(positions[slot] - other))
        slot = second;
    const Vec3 ahead = unitOr(across(flock.before[Members::Heading][slot], up), anyPerpendicular(up));
    const Vec3 left = glm::cross(up, ahead);
    const float toOther = glm::dot(other - positions[slot], left);
    const bool goesLeft = toOther == 0 ? random.unit() < 0.5F : (toOther > 0) != (random.unit() < awayShare);
    const SinCos angle = sinCosDegrees(random.between(slightestDegrees, sharpestDegrees));
    const Vec3 heading = ahead * angle.cos + left * (goesLeft ? angle.sin : -angle.sin) + up * random.between(-steepestRise, steepestRise);
    flock.before[known(flock.plan->columns.copiedTurn)][slot] = {
        glm::normalize(heading * flock.parameters.agent.freeAxes()), 1, stampAt(ticksSinceStart), 0};
}

}  // namespace

void beginTurn(const Batch& batch, std::size_t member, Vec3 direction, Urgency urgency) {
    const std::optional<Column<CopiedTurn>> column = batch.plan->columns.copiedTurn;
    if (!column || batch.parameters->animal()->catching == 0) return;
    const bool isFright = batch.parameters->swimming.has_value();
    if (batch.weights[member] <= 0 || direction == Vec3(0)) return;
    if (isFright ? urgency != Urgency::Escape : glm::dot(direction, batch.heading(member)) > cosOfSlightTurn) return;
    CopiedTurn& own = batch.attribute(*column, member);
    // Even an urgent one lasts a moment before the next, or a predator would start a wave in every tick.
    if (own.strength > 0 && (urgency == Urgency::Leisure || float(own.age) * batch.dt < frightSeconds / 2)) return;
    
    static const SinCos most = sinCosDegrees(sharpestDegrees);
    if (const Vec3 heading = batch.heading(member); !isFright && glm::dot(direction, heading) < most.cos)
        direction = glm::normalize(heading * most.cos + abeamToward(direction, heading, batch.parameters->agent.levelUp()) * most.sin);
    if (own.strength == 1 && glm::dot(own.heading, direction) > cosOfSlightTurn) return;
    // The next tick's survey passes it on.
    own = {direction, 1, stampAt(batch.tick), -1};
}

void steerIntoTurns(const Batch& batch, Steering& steering) {
    const bool isFright = batch.parameters->swimming.has_value();
    const float fading = 2 * batch.dt / (isFright ? frightSeconds : copiedSeconds);
    const float rate = 1 / std::max(isFright ? 0 : closingSeconds, batch.parameters->shortestResponse);
    const std::span<CopiedTurn> turns(&batch.attribute(known(batch.plan->columns.copiedTurn), 0), batch.count);
    const Vectors<float> sum = steering.sum.view();
    for (std::size_t member = 0; member < batch.count; ++member) {
        CopiedTurn& turn = turns[member];
        if (turn.strength == 0 || turn.age++ < 0) continue;
        const float left = 2 - float(turn.age) * fading;
        if (left <= 0) turn.strength = 0;
        const float share = turn.strength * std::min(left, 1.F);
        const Vec3 heading = batch.heading(member);
        if (batch.plan->blend == Blend::Direction) {
            sum.set(member, sum[member] + turn.heading * share);
            continue;
        }
        // To a heading behind it, it turns as hard as to one abeam.
        const Vec3 toward = glm::dot(turn.heading, heading) < 0 ? abeamToward(turn.heading, heading, batch.parameters->agent.levelUp()) : across(turn.heading, heading);
        const float speed = glm::dot(batch.velocity(member), heading);
        const Vec3 change = toward * speed + heading * (isFright ? batch.limits->maxSpeed[member] - speed : 0);
        sum.set(member, sum[member] + cutTo(change * rate, batch.limits->maxAcceleration[member]) * share);
    }
}

void TurnSpreading::run(WorldState& world, const TickContext& context) const {
    struct Signal {
        std::size_t flock;
        std::size_t slot;
        CopiedTurn turn;
    };
    // All are listed before any is passed on, so that the order of the flocks does not matter.
    static thread_local std::vector<Signal> signals;
    signals.clear();
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        Flock& flock = world.flocks[at];
        const std::optional<Column<CopiedTurn>> column = flock.plan->columns.copiedTurn;
        if (!column) continue;
        if (flock.parameters.flight) wheel(flock, world.tick - world.plan->scene().settings.firstTick(), world.plan->dt);
        const std::span<const CopiedTurn> turns = flock.before[*column];
        for (std::size_t slot = 0; flock.parameters.copiedQuery && slot < turns.size(); ++slot)
            if (turns[slot].age == 0 && turns[slot].strength > 0) signals.push_back({at, slot, turns[slot]});
    }
    static thread_local std::vector<NeighborSlot> neighbors;
    for (const Signal& signal : signals) {
        const FlockParameters& flock = world.flocks[signal.flock].parameters;
        listNeighbors(context, signal.flock, signal.slot, flock.queries[known(flock.copiedQuery)], neighbors);
        for (const auto& [other, slot] : neighbors) offerTurn(signal.turn, world.flocks[other], slot, world.plan->dt);
    }
}

}  // namespace covey
