#include "core/sim/steering/copied_turns.h"

#include <tuple>

#include "core/base/workers.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/simd/vectorized.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

// These, and those of `wheel`, are tuned together with the starlings preset on the experiments of docs/measurements.md.

/// How long a member steers to the heading of a turn, and of a fright. In the last half of that it eases off.
constexpr float copiedSeconds = 1.2F;
constexpr float frightSeconds = 0.8F;
/// The time constant with which a flyer closes on that heading, in seconds.
constexpr float turnResponseSeconds = 0.4F;
/// A flock turns further than this in several waves. One wave of a sharper turn would run it into itself.
constexpr double sharpestDegrees = 55;
/// Turns within 25° of a heading are not worth copying.
constexpr float cosOfSlightTurn = 0.9F;
/// A weaker turn is not passed on.
constexpr float weakestTurn = 0.25F;

/// How turns are ordered in time. It is never 0, which a member has at birth.
std::uint32_t stampAt(std::int64_t ticksSinceStart) { return std::uint32_t(ticksSinceStart + 1); }

/// Passes a turn to a member, unless it has that one, a newer one or a more urgent one. It comes as late and as weak as
/// if it had been handed on `steps` times.
void offerTurn(CopiedTurn turn, int steps, Flock& flock, std::size_t slot, float dt) {
    const std::optional<Column<CopiedTurn>> column = flock.plan->columns.copiedTurn;
    if (!column) return;
    CopiedTurn& own = flock.before[*column][slot];
    const bool isWaiting = own.strength > 0 && own.age < 0;
    // Of those that come while it waits it takes the newest, and then the strongest.
    const auto rank = [](const CopiedTurn& one) { return std::tuple(one.urgency, one.stamp, one.strength); };
    if (turn.stamp < own.stamp || (turn.stamp == own.stamp && !isWaiting)) return;
    if (own.strength > 0 && own.urgency > turn.urgency) return;
    const AnimalLocomotion& animal = *flock.parameters.animal();
    // The root spreads the field's range: at 0.5 a turn fades in eight steps, and at 0.9 in fifty.
    for (int step = 0; step < steps; ++step) turn.strength *= std::sqrt(std::sqrt(animal.catching));
    turn.heading = unitOr(turn.heading * flock.parameters.agent.freeAxes(), Vec3(0));
    if (turn.strength < weakestTurn || turn.heading == Vec3(0) || (isWaiting && rank(turn) < rank(own))) return;
    // One that is making much the same turn has passed that on already.
    if (own.strength >= turn.strength && !isWaiting && glm::dot(own.heading, turn.heading) > cosOfSlightTurn) return;
    // Some are quicker than others. Rounding at random keeps the mean delay at any tick rate.
    Random random = flock.plan->variety.of(flock.index[slot]).of(turn.stamp);
    const float ticks = animal.reactionTime * random.between(0.65F, 1.3F) / dt;
    turn.age = -steps * std::max(std::int32_t(ticks + random.unit()), 1);
    if (isWaiting && rank(turn) == rank(own) && turn.age <= own.age) return;
    if (isWaiting) turn.age = std::max(turn.age, own.age);
    own = turn;
}

/// A turn on its way to a member. It comes as if it had been handed on `steps` times.
struct Offer {
    NeighborSlot to;
    CopiedTurn turn;
    int steps = 1;

    void make(WorldState& world) const { offerTurn(turn, steps, world.flocks[to.first], to.second, world.plan->dt); }
};

/// The nearest few are all on one side of a gap, where the turn would stop. So one other, taken at random, sees it too
/// if it is not far off. That is slower than the wave, so it changes nothing where there is no gap.
std::optional<Offer> offerAcrossGap(const WorldState& world, const Flock& own, std::size_t ownSlot,
                                    const CopiedTurn& turn, std::span<const NeighborSlot> neighbors) {
    // Sight reaches eight times as far as the furthest of the neighbors.
    constexpr float stepsToFurthest = 2;
    constexpr float mostSteps = 16;
    if (neighbors.empty()) return std::nullopt;
    const auto distanceTo = [&](NeighborSlot other) {
        return glm::distance(own.before[Members::Position][ownSlot],
                             world.flocks[other.first].before[Members::Position][other.second]);
    };
    const NeighborSlot furthest = std::ranges::max(neighbors, {}, distanceTo);
    const NeighborSlot other{furthest.first, own.plan->wheeling.of(turn.stamp).of(own.index[ownSlot]).bits() %
                                                 world.flocks[furthest.first].count()};
    const float steps = stepsToFurthest * distanceTo(other) / distanceTo(furthest);
    return steps <= mostSteps ? std::optional(Offer{other, turn, int(steps) + 1}) : std::nullopt;
}

/// Hands on the turns that members in a range of one flock's slots have just begun. It changes only those slots.
class RangeOfTurns {
public:
    void spread(WorldState& world, const TickContext& context, std::size_t flock, std::size_t first,
                std::size_t count) {
        within_.clear();
        beyond_.clear();
        const Flock& own = world.flocks[flock];
        const std::size_t query = known(own.parameters.copiedQuery);
        const std::span<const CopiedTurn> turns = own.before[known(own.plan->columns.copiedTurn)];
        const auto note = [&](const Offer& offer) {
            (offer.to.first == flock && offer.to.second - first < count ? within_ : beyond_).push_back(offer);
        };
        for (std::size_t slot = first; slot < first + count; ++slot) {
            if (turns[slot].age != 0 || turns[slot].strength <= 0) continue;
            neighbors_.clear();
            addNeighbors(context, flock, slot, query, neighbors_);
            for (const NeighborSlot& other : neighbors_) note({other, turns[slot]});
            // A radius says how far a member sees. A count does not.
            if (!own.parameters.queries[query].targetIndex) continue;
            if (const std::optional<Offer> offer = offerAcrossGap(world, own, slot, turns[slot], neighbors_))
                note(*offer);
        }
        for (const Offer& offer : within_) offer.make(world);
    }

    /// Those to other slots, which have to wait until all ranges have spread theirs.
    std::span<const Offer> beyond() const { return beyond_; }

private:
    std::vector<Offer> within_;
    std::vector<Offer> beyond_;
    std::vector<NeighborSlot> neighbors_;
};

/// Begins a turn of the bird in `slot`, toward the side that the point is on or away from it.
void turnByChoice(Flock& flock, std::size_t slot, Vec3 point, bool isAway, std::uint32_t stamp, Random& random) {
    constexpr float slightestDegrees = 25;
    constexpr float steepestRise = 0.3F;
    const Agent& agent = flock.parameters.agent;
    const Vec3 up = agent.levelUp();
    const Vec3 ahead = unitOr(across(flock.before[Members::Heading][slot], up), anyPerpendicular(up));
    const Vec3 left = glm::cross(up, ahead);
    const bool goesLeft = (glm::dot(point - flock.before[Members::Position][slot], left) > 0) != isAway;
    const SinCos angle = sinCosDegrees(random.between(slightestDegrees, sharpestDegrees));
    const Vec3 rise = up * random.between(-steepestRise, steepestRise);
    const Vec3 heading = ahead * angle.cos + left * (goesLeft ? angle.sin : -angle.sin) + rise;
    flock.before[known(flock.plan->columns.copiedTurn)][slot] = {glm::normalize(heading * agent.freeAxes()), 1, stamp,
                                                                 0};
}

/// Once in each interval, at a random time, one bird turns with regard to another. Away from it, the turn draws the
/// flock out thin, and if the other turns away too it splits. Toward it, the turn drives a dense wave across the flock,
/// or brings its parts together again.
void wheel(Flock& flock, std::int64_t ticksSinceStart, float dt) {
    constexpr float awayShare = 0.62F;
    constexpr std::int64_t turnsBetweenSplits = 10;
    // Two are far apart if a cube of that side would give each bird more room than a cube of this many radii.
    constexpr float farInRadii = 11;
    const float perMinute = known(flock.parameters.flight).wheeling;
    if (perMinute == 0 || flock.count() == 0) return;
    const auto interval = std::int64_t(std::clamp(60 / (double(perMinute) * dt), 1.0, 1e15));
    Random random = flock.plan->wheeling.of(std::uint64_t(ticksSinceStart / interval));
    if (ticksSinceStart % interval != std::int64_t(double(interval) * random.between(0.2F, 0.8F))) return;

    const ConstVectors positions = flock.before[Members::Position];
    const std::size_t other = random.bits() % flock.count();
    const auto distanceOf = [&](std::size_t slot) { return glm::distance(positions[slot], positions[other]); };
    // Of two at random, the one that is further from the other is the more likely to be at an edge.
    const std::size_t first = random.bits() % flock.count();
    const std::size_t slot = std::ranges::max(first, std::size_t(random.bits() % flock.count()), {}, distanceOf);
    const float apart = distanceOf(slot) / (farInRadii * flock.parameters.agent.radius + 1e-6F);
    const bool isNear = apart * apart * apart <= float(flock.count());
    const bool splits = isNear && (ticksSinceStart / interval + 1) % turnsBetweenSplits == 0;
    turnByChoice(flock, slot, positions[other], splits || (isNear && random.unit() < awayShare),
                 stampAt(ticksSinceStart), random);
    if (splits) turnByChoice(flock, other, positions[slot], true, stampAt(ticksSinceStart), random);
}

constexpr float notTurning = -everywhere;

/// Moves the turns on by a tick, and gives each member's heading and how hard it steers to that. False if none does.
bool advanceTurns(const Batch& batch, std::span<CopiedTurn> turns, float halfSeconds, Vectors<float> headings,
                  BatchColumn<float>& shares) {
    BatchColumn<std::int32_t> ages;  // Above 0 for those that steer.
    std::int32_t oldest = 0;
    for (std::size_t member = 0; member < turns.size(); ++member) {
        CopiedTurn& turn = turns[member];
        const std::int32_t hasTurn = turn.strength != 0 ? 1 : 0;
        turn.age += hasTurn;
        ages[member] = turn.age * hasTurn;
        oldest = std::max(oldest, ages[member]);
        shares[member] = turn.strength;
        headings.set(member, turn.heading);
    }
    if (oldest == 0) return false;
    vectorized(batch.simd, turns.size(), [&ages, &shares, halfSeconds, dt = batch.dt](std::size_t i) {
        const float share = shares[i] * glm::clamp(2 - float(ages[i]) * dt / halfSeconds, 0.F, 1.F);
        shares[i] = ages[i] > 0 ? share : notTurning;
    });
    for (std::size_t member = 0; member < turns.size(); ++member)
        if (shares[member] == 0) turns[member].strength = 0;
    return true;
}

}  // namespace

void beginTurn(const Batch& batch, std::size_t member, Vec3 direction, Urgency urgency) {
    const std::optional<Column<CopiedTurn>> column = batch.plan->columns.copiedTurn;
    if (!column || batch.parameters->animal()->catching == 0) return;
    const bool isFright = batch.parameters->swimming.has_value();
    if (direction == Vec3(0)) return;
    if (isFright ? urgency != Urgency::Escape : glm::dot(direction, batch.heading(member)) > cosOfSlightTurn) return;
    CopiedTurn& own = batch.attribute(*column, member);
    // One at leisure waits for the last to end. Others wait a moment, or a predator would start a wave in every tick.
    const bool waits = urgency == Urgency::Leisure || float(own.age) * batch.dt < frightSeconds / 2;
    if (own.strength > 0 && (urgency < own.urgency || (urgency == own.urgency && waits))) return;

    static const SinCos most = sinCosDegrees(sharpestDegrees);
    if (const Vec3 heading = batch.heading(member); !isFright && glm::dot(direction, heading) < most.cos)
        direction = glm::normalize(heading * most.cos +
                                   abeamToward(direction, heading, batch.parameters->agent.levelUp()) * most.sin);
    if (own.strength == 1 && glm::dot(own.heading, direction) > cosOfSlightTurn) return;
    // The next tick's survey passes it on.
    own = {direction, 1, stampAt(batch.tick), -1, urgency};
}

void steerIntoTurns(const Batch& batch, Steering& steering) {
    const bool isFright = batch.parameters->swimming.has_value();
    const float halfSeconds = (isFright ? frightSeconds : copiedSeconds) / 2;
    const float rate = 1 / std::max(isFright ? 0 : turnResponseSeconds, batch.parameters->shortestResponse);
    const std::span<CopiedTurn> turns(&batch.attribute(known(batch.plan->columns.copiedTurn), 0), batch.count);
    BatchVectors ways;
    BatchColumn<float> shares;
    if (!advanceTurns(batch, turns, halfSeconds, ways.view(), shares)) return;
    for (std::size_t member = 0; batch.avoidance && member < batch.count; ++member)
        if (shares[member] != notTurning)
            ways.view().set(member, wayRound(batch, member, ways.view()[member],
                                             glm::dot(batch.velocity(member), batch.heading(member))));

    const ConstVectors headings = batch.before(Members::Heading);
    const ConstVectors velocities = batch.before(Members::Velocity);
    const Vectors<float> pushes = ways.view();
    if (batch.plan->blend != Blend::Direction)
        vectorized(batch.simd, batch.count,
                   [=, limits = batch.limits, up = batch.parameters->agent.levelUp(),
                    haste = isFright ? 1.F : 0.F](std::size_t i) {
                       const Vec3 heading = headings[i];
                       const Vec3 way = pushes[i];
                       const float speed = glm::dot(velocities[i], heading);
                       // To a heading behind it, it turns as hard as to one abeam.
                       const Vec3 toward =
                           glm::dot(way, heading) < 0 ? abeamToward(way, heading, up) : across(way, heading);
                       const Vec3 change = toward * speed + heading * ((limits->maxSpeed[i] - speed) * haste);
                       pushes.set(i, cutTo(change * rate, limits->maxAcceleration[i]));
                   });
    vectorized(
        batch.simd, batch.count,
        [pushes, sum = steering.sum.view(), shares = shares.data(), evasion = steering.evasion.data()](std::size_t i) {
            // What it sees for itself counts for more than what it copies.
            const Vec3 without = sum[i];
            const Vec3 with = without + pushes[i] * (shares[i] * glm::max(1 - evasion[i], 0.F));
            sum.set(i, shares[i] == notTurning ? Vec3(without) : Vec3(with));
        });
}

void TurnSpreading::run(WorldState& world, const TickContext& context, Workers& workers) const {
    static thread_local std::vector<RangeOfTurns> ranges;
    std::size_t used = 0;
    for (std::size_t at = 0; at < world.flocks.size(); ++at) {
        Flock& flock = world.flocks[at];
        if (!flock.plan->columns.copiedTurn) continue;
        if (flock.parameters.flight)
            wheel(flock, world.tick - world.plan->scene().settings.firstTick(), world.plan->dt);
        if (!flock.parameters.copiedQuery) continue;
        const std::size_t count = (flock.count() + Workers::rangeSize - 1) / Workers::rangeSize;
        ranges.resize(std::max(ranges.size(), used + count));
        workers.inRanges(flock.count(), [&, own = ranges.data() + used](std::size_t first, std::size_t size) {
            own[first / Workers::rangeSize].spread(world, context, at, first, size);
        });
        used += count;
    }
    for (const RangeOfTurns& range : std::span(ranges).first(used))
        for (const Offer& offer : range.beyond()) offer.make(world);
}

}  // namespace covey
