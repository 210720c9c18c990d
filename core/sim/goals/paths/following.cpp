// Following a route, for several members at once. A loop runs until the last of them is done, and leaves the others as
// they are, so every SIMD width gives the same. A lane is a member's own line along the route, except in the names of
// the SIMD library: `lanes` and `Lanes3`.
#include "core/sim/goals/paths/following.h"

#include <cstring>

#include "core/sim/simd/dispatch.h"
#include "core/sim/steering/response.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/goals/paths/following.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Bits = hn::Vec<BitsTag>;

/// Followers keep their own place across this much of the corridor, so a flock stays a flock and not a queue.
constexpr float laneShare = 0.7F;
/// How much of its present place a follower aims to keep; the rest goes to the offset that its noise gives.
constexpr float laneKeeping = 0.7F;
/// With a spread it aims this many seconds further, which keeps its turns damped in a body that lags.
constexpr float lagAllowance = 0.25F;
/// Of the radius that they fill: how far other goals may move one out of its lane.
constexpr float leewayShare = 0.07F;

HWY_INLINE Lanes3 turned(const AffineTransform& placement, const Lanes3& v) {
    return splat(placement.x) * v.x + splat(placement.y) * v.y + splat(placement.z) * v.z;
}

/// A member's changing noise, so that a flock on a path mingles instead of marching in ranks.
struct PathNoise {
    Lanes3 place;   ///< In the cube from -1 to 1: the place across the corridor that it drifts toward.
    Floats budget;  ///< Of the speed that the route allows.
};

/// The finalizer of MurmurHash3 (Appleby, 2011).
HWY_INLINE Bits scrambled(Bits key, Bits number) {
    Bits bits = key + number * hn::Set(BitsTag(), 0x9e3779b9U);
    bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * hn::Set(BitsTag(), 0x85ebca6bU);
    bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * hn::Set(BitsTag(), 0xc2b2ae35U);
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

/// From 0 to 1.
template <int Byte>
HWY_INLINE Floats shareIn(Bits bits) {
    const Bits byte = hn::And(hn::ShiftRight<8 * Byte>(bits), hn::Set(BitsTag(), 255));
    return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), byte)) * splat(1.F / 255);
}

template <int Byte>
HWY_INLINE Floats blendedShare(Bits last, Bits next, Floats share) {
    return shareIn<Byte>(last) + (shareIn<Byte>(next) - shareIn<Byte>(last)) * share;
}

HWY_INLINE Bits indexesOf(const Batch& batch, std::size_t first) {
    std::array<std::uint32_t, lanes> indexes{};
    std::copy_n(&batch.flock->index[batch.first + first], std::min(lanes, batch.count - first), indexes.begin());
    return hn::LoadU(BitsTag(), indexes.data());
}

HWY_INLINE PathNoise whimsOf(const Batch& batch, std::size_t first) {
    constexpr double secondsApart = 2.5;
    // Each takes this much off its pace at most: once for good, and once by a changing amount.
    constexpr float dawdle = 0.2F;
    const Bits nature = scrambled(hn::Set(BitsTag(), Random(batch.plan->pathNoise).bits()), indexesOf(batch, first));
    const double time = double(batch.tick) * batch.dt / secondsApart;
    const Floats moment = splat(float(time - std::floor(time))) + shareIn<0>(nature);
    const Bits turn = hn::Set(BitsTag(), std::uint32_t(std::uint64_t(time))) +
                      hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), moment));
    const Bits last = scrambled(nature, turn);
    const Bits next = scrambled(nature, turn + hn::Set(BitsTag(), 1));
    const Floats share = moment - hn::Floor(moment);
    const Lanes3 place{blendedShare<0>(last, next, share), blendedShare<1>(last, next, share),
                       blendedShare<2>(last, next, share)};
    return {(place * splat(2.F) - splat(Vec3(1))) * splat(batch.parameters->agent.freeAxes()),
            splat(1.F) - splat(dawdle) * (shareIn<1>(nature) + blendedShare<3>(last, next, share))};
}

/// A place on the route for each member, with the piece that it is on.
class Spots {
public:
    HWY_INLINE Spots(const ArcLengthPath& route, Floats wanted)
        : distance(wanted), route_(&route), last_(hn::Set(IntTag(), std::int32_t(route.pieces().size() - 1))) {
        const Floats whole = splat(route.length());
        if (route.isClosed()) distance = distance - whole * hn::Floor(distance / whole);
        distance = clamped(distance, splat(0.F), whole);
        piece = hn::GatherIndex(IntTag(), route.milestones().data(),
                                hn::ConvertTo(IntTag(), distance * splat(route.milestonesInMeter())));
        while (true) {
            constexpr std::int32_t floats = sizeof(ArcLengthPath::Piece) / sizeof(float);
            end = hn::GatherIndex(FloatTag(), &route.pieces().front().end, piece * hn::Set(IntTag(), floats));
            const Mask isPast = hn::AndNot(isOnLast(), end <= distance);
            if (hn::AllFalse(FloatTag(), isPast)) break;
            passOn(isPast);
        }
        fetch();
    }

    /// Moves each of these members on for as long as its position is past it.
    HWY_INLINE void catchUp(const Lanes3& position, Mask isMoving) {
        for (std::size_t passed = 0; passed < route_->pieces().size(); ++passed) {
            distance = greater(distance, nearestTo(position));
            Mask isPast = hn::And(isMoving, distance >= end);
            if (!route_->isClosed()) isPast = hn::AndNot(isOnLast(), isPast);
            if (hn::AllFalse(FloatTag(), isPast)) return;
            distance = hn::IfThenZeroElse(hn::And(isPast, isOnLast()), distance);
            passOn(isPast);
            fetch();
        }
    }

    /// The distance along the route of the piece's nearest point.
    HWY_INLINE Floats nearestTo(const Lanes3& position) const {
        return clamped(start + dot(position - point, direction), start, end);
    }
    HWY_INLINE Lanes3 pointAt(Floats at) const { return point + direction * (at - start); }
    HWY_INLINE Floats radius() const { return startRadius + widening * (distance - start); }

    Floats distance;
    Ints piece;
    Floats start;
    Floats end;
    Lanes3 point;
    Lanes3 direction;
    Floats startRadius;
    Floats widening;
    Floats endRoom;
    Floats sight;

private:
    HWY_INLINE Mask isOnLast() const { return hn::RebindMask(FloatTag(), piece == last_); }
    HWY_INLINE void passOn(Mask isPast) {
        piece = hn::IfThenElse(hn::RebindMask(IntTag(), isPast),
                               hn::IfThenZeroElse(piece == last_, piece + hn::Set(IntTag(), 1)), piece);
    }
    /// Copying each lane's piece and turning the copies on their side is quicker than gathering field by field.
    HWY_INLINE void fetch() {
        std::array<std::int32_t, lanes> pieces;
        hn::StoreU(piece, IntTag(), pieces.data());
        std::array<std::array<float, 4 * lanes>, 3> thirds;
        static_assert(sizeof(ArcLengthPath::Piece) * lanes == sizeof thirds);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto* bytes = reinterpret_cast<const std::byte*>(&route_->pieces()[std::size_t(pieces[lane])]);
            for (std::size_t third = 0; third < 3; ++third)
                std::memcpy(&thirds[third][4 * lane], bytes + 4 * sizeof(float) * third, 4 * sizeof(float));
        }
        hn::LoadInterleaved4(FloatTag(), thirds[0].data(), point.x, point.y, point.z, direction.x);
        hn::LoadInterleaved4(FloatTag(), thirds[1].data(), direction.y, direction.z, start, end);
        hn::LoadInterleaved4(FloatTag(), thirds[2].data(), startRadius, widening, endRoom, sight);
    }

    const ArcLengthPath* route_;
    Ints last_;
};

/// The route's direction over the corridor's width, which turns gradually at a corner.
HWY_INLINE Lanes3 tangentAt(const ArcLengthPath& route, const Spots& spots, Floats radius) {
    const Floats span = lesser(greater(radius + radius, splat(0.2F)), splat(route.length() / 4));
    const Spots behind(route, spots.distance - span);
    const Spots beyond(route, spots.distance + span);
    return unitOr(beyond.pointAt(beyond.distance) - behind.pointAt(behind.distance), spots.direction);
}

/// Carries the lanes of those that follow on to `tangent`, turns their arms by about `angle` radians, and returns them
/// as places in the unit disc.
///
/// An even spread over the unit sphere in four dimensions projects to an even disc, and stays even as it turns. So arms
/// of lengths √(u / 2) and √((1 - u) / 2), with u even from 0 to 1, fill the disc at every moment, while members pass
/// from its middle to its edge. In a plane, one arm of length √(1 - u²) fills a band likewise.
HWY_INLINE Lanes3 advanceLanes(const Batch& batch, std::size_t first, const LaneColumns& columns, Mask follows,
                               const Lanes3& tangent, Floats angle) {
    const auto replace = [&](const VectorColumn& column, const Lanes3& was, const Lanes3& next) {
        store(select(follows, next, was), batch.flock->now[column].from(batch.first), first, batch.count - first);
    };
    const Bits indexes = indexesOf(batch, first);
    // Multiples of the golden ratio and of the root of two, which spread even a few members evenly.
    const Floats u = shareIn<3>(indexes * hn::Set(BitsTag(), 0x9e3779b9U) + hn::Set(BitsTag(), 0x80000000U));
    const Floats own = angle * (splat(0.5F) + shareIn<3>(indexes * hn::Set(BitsTag(), 0x6a09e667U)));

    const Lanes3 last = load(batch.flock->now[columns.tangent].from(batch.first), first);
    replace(columns.tangent, last, tangent);
    const auto advanced = [&](const VectorColumn& column, Floats turn) {
        const Lanes3 was = load(batch.flock->now[column].from(batch.first), first);
        // By the least rotation between the tangents, so that no bend twists or flattens the disc.
        const Lanes3 carried =
            was - (last + tangent) * (dot(was, tangent) / greater(splat(1.F) + dot(last, tangent), splat(1e-3F)));
        const Lanes3 arm = unitOr(across(carried, tangent) + cross(tangent, carried) * turn, was);
        replace(column, was, arm);
        return arm;
    };
    const Lanes3 arm = advanced(columns.arms[0], own);
    if (const Agent& agent = batch.parameters->agent; agent.plane != Plane::None)
        return arm * splat(agent.freeAxes()) * hn::Sqrt(greater(splat(1.F) - u * u, splat(0.F)));
    return arm * hn::Sqrt(u * splat(0.5F)) +
           advanced(columns.arms[1], own * splat(-0.7F)) * hn::Sqrt(greater(splat(0.5F) - u * splat(0.5F), splat(0.F)));
}

/// From the route's middle at `ahead` to each member's lane.
HWY_INLINE Lanes3 ownLanes(const Batch& batch, std::size_t first, const Following& following, Mask follows,
                           const Spots& ahead, Floats speed) {
    constexpr float slope = 0.15F;   // Of a lane to the route, about.
    constexpr float fastest = 0.5F;  // Radians a second.
    if (!following.hasWhims) return splat(Vec3(0));
    const auto& [share, columns] = known(following.spread);
    const Floats radius = ahead.radius();
    const Floats angle = lesser(speed * splat(slope) * inverse(radius), splat(fastest)) * splat(batch.dt);
    return advanceLanes(batch, first, columns, follows, tangentAt(*following.route, ahead, radius), angle) *
           (radius * splat(share));
}

/// The same without a spread: most of the `offset` that it has, and some of its noise.
HWY_INLINE Lanes3 driftingLanes(const PathNoise& noise, const Lanes3& offset, const Spots& here, const Spots& ahead) {
    const Floats radius = ahead.radius();
    const Lanes3 place =
        across(noise.place * (radius * splat(1 - laneKeeping)) + offset * splat(laneKeeping), here.direction);
    return across(cutTo(place, radius * splat(laneShare)), ahead.direction);
}

/// The fastest that leaves room for the corners and the end ahead. The pace is as `speedScaleOf` has it.
HWY_INLINE Floats allowedSpeed(const Batch& batch, std::size_t first, const Following& following, const Spots& here,
                               Floats radius, Floats speed, Floats strayed) {
    const Floats zero = splat(0.F);
    const Floats gain = clamped(hn::Abs(load(batch.weights + first)) * splat(1 / batch.parameters->agent.mass),
                                splat(0.05F), splat(1.F));
    const Floats acceleration = gain * load(&batch.limits->maxAcceleration[first]);
    const Floats toCorner = greater(here.end - here.distance - speed * splat(responseSeconds), zero);
    const Floats room =
        here.endRoom + splat(2 * SpeedBudget::brakingShare) * (toCorner + greater(strayed - radius, zero));
    Floats allowed = lesser(load(&batch.limits->maxSpeed[first]), hn::Sqrt(acceleration * room));
    // A flyer or a swimmer travels at its cruising speed. A flock does so on the mean, after each has dawdled.
    if (batch.plan->isAnimal())
        allowed = lesser(allowed, load(&batch.limits->cruiseSpeed[first]) * splat(following.hasWhims ? 1.25F : 1));
    const ArcLengthPath& route = *following.route;
    if (route.isClosed() || following.passesEnd) return allowed;
    const Floats braking = splat(SpeedBudget::brakingShare) * acceleration;
    const Floats ease =
        braking * splat(4.F) * greater(splat(responseSeconds) / gain, splat(batch.parameters->shortestResponse));
    const Floats work = splat(2.F) * braking * (splat(route.length()) - here.distance + strayed);
    return lesser(allowed, work / (hn::Sqrt(work + ease * ease) + ease + splat(1e-20F)));
}

[[maybe_unused]] void guideBatch(const Batch& batch, const Following& following, Guidance& guidance) {
    const ArcLengthPath& route = *following.route;
    const PathSpace& space = following.space;
    const float lookAhead = following.lookAhead + (following.spread ? lagAllowance : 0);
    float* progress = &batch.attribute(following.progress, 0);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Mask follows = hn::And(load(batch.weights + i) != splat(0.F), hn::FirstN(FloatTag(), batch.count - i));
        const Lanes3 position = turned(space.toRoute, load(batch.before(Members::Position), i) * splat(space.axes)) +
                                splat(space.toRoute.origin);
        const Floats speed = length(load(batch.steeredVelocities(), i));
        const PathNoise pathNoise = following.hasWhims ? whimsOf(batch, i) : PathNoise{splat(Vec3(0)), splat(1.F)};

        // The progress of the others may hold any bits.
        Spots here(route, hn::IfThenElseZero(follows, load(progress + i)));
        here.catchUp(position, follows);
        const Lanes3 offset = position - here.pointAt(here.distance);
        const Floats radiusHere = here.radius();
        const Floats wanted = allowedSpeed(batch, i, following, here, radiusHere, speed, length(offset));
        const Floats inSight = here.end - here.distance + here.sight;
        Floats lead =
            greater(greater(lesser(lesser(speed, wanted) * splat(lookAhead), inSight), speed * splat(2 * batch.dt)),
                    greater(radiusHere * splat(0.25F), splat(0.01F)));
        if (route.isClosed()) lead = lesser(lead, splat(route.length() / 4));

        const Spots ahead(route, here.distance + lead);
        const Floats radius = ahead.radius();
        const Lanes3 lane = following.spread ? ownLanes(batch, i, following, follows, ahead, speed)
                                             : driftingLanes(pathNoise, offset, here, ahead);
        const Floats whole = splat(route.length());
        const Floats taper =
            route.isClosed() || following.passesEnd
                ? splat(1.F)
                : lesser((whole - ahead.distance) / greater(radius + radius, splat(1e-6F)), splat(1.F));
        // Its aim goes straight on through an end that it has yet to pass.
        const Floats aim =
            following.passesEnd ? hn::IfThenElse(here.distance < whole, here.distance + lead, whole) : ahead.distance;
        const Lanes3 toAim = ahead.pointAt(aim) + lane * taper - position;

        // One that cuts a corner, or meets its aim coming back from a hairpin, never passes the end of its piece.
        const Floats cut = lesser(ahead.nearestTo(position), ahead.distance);
        const Lanes3 fromCut = position - ahead.pointAt(cut);
        const Floats skipped = hn::IfThenElse(
            dot(fromCut, fromCut) < splat(0.9F) * dot(offset, offset), cut,
            here.distance + hn::IfThenElseZero(dot(toAim, toAim) < splat(0.1F) * lead * lead, lead * splat(0.5F)));
        Floats reached = hn::IfThenElse(hn::RebindMask(FloatTag(), ahead.piece == here.piece), here.distance, skipped);
        // Inside a tight bend a lane is shorter than the route, or even runs back, so the aim has to be kept ahead.
        if (following.spread) reached = greater(reached, here.distance + (lead * splat(0.7F) - length(toAim)) * taper);
        store(hn::IfThenElse(follows, reached, load(progress + i)), progress + i, batch.count - i);
        store(turned(space.toWorld, unitOr(toAim, splat(Vec3(0)))), guidance.direction.view(), i);
        store(wanted * pathNoise.budget, &guidance.speed[i]);
        store(lesser(radius / greater(speed, splat(1e-3F)), splat(responseSeconds)), &guidance.seconds[i]);
        if (!following.spread) continue;
        store(clamped(length(toAim), lead * splat(0.5F), lead + lead), &guidance.lead[i]);
        store(wanted, &guidance.speedLimit[i]);
        store(greater(radius * splat(following.spread->share), length(offset)) * splat(leewayShare),
              &guidance.leeway[i]);
        store(taper, &guidance.taper[i]);
    }
}

[[maybe_unused]] void pushAlongBatch(const Batch& batch, const Guidance& guidance, BatchVectors& push) {
    const Floats slowestPerWeight = splat(batch.parameters->shortestResponse / batch.parameters->agent.mass);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Floats weight = load(batch.weights + i);
        Lanes3 result = load(guidance.direction.view(), i);
        if (batch.plan->blend != Blend::Direction) {
            const Lanes3 heading = load(batch.before(Members::Heading), i);
            const Mask isTurnedAway =
                hn::And(load(&batch.limits->minSpeed[i]) > splat(0.F), dot(result, heading) < splat(-0.999F));
            Lanes3 direction = select(isTurnedAway, cross(load(batch.before(Members::Up), i), heading), result);
            if (batch.plan->isAnimal()) {
                const Mask swingsRound =
                    hn::And(dot(direction, heading) < splat(0.F),
                            load(&guidance.speed[i]) * splat(2.F) > load(&batch.limits->cruiseSpeed[i]));
                direction = select(swingsRound, unitOr(across(direction, heading), direction), direction);
            }
            const Lanes3 change = direction * load(&guidance.speed[i]) - load(batch.steeredVelocities(), i);
            result = cutTo(change * inverse(greater(load(&guidance.seconds[i]), hn::Abs(weight) * slowestPerWeight)),
                           load(&batch.limits->maxAcceleration[i]));
        }
        store(onlyWhere(weight != splat(0.F), result), push.view(), i);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void guideAlong(const Batch& batch, const Following& following, Guidance& guidance) {
    COVEY_KERNEL(guideBatch, batch.simd)(batch, following, guidance);
}

void pushAlong(const Batch& batch, const Guidance& guidance, BatchVectors& push) {
    COVEY_KERNEL(pushAlongBatch, batch.simd)(batch, guidance, push);
}

}  // namespace covey
#endif
