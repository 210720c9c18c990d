// How a walker gives way. It tries a fan of directions about the one that it wants, and takes the one in which it gets
// on best, as in the heuristics of Moussaïd, Helbing and Theraulaz (2011).
//
// - Its speed is at most the gap to the body ahead over its time gap (Tordeux, Chraibi and Seyfried, 2016), and falls
//   with the density ahead by Kladek's formula (Weidmann, 1993).
// - It shuns directions in which it would meet someone soon, if both kept going, and it keeps right.
// - Of any two in each other's way, one waits and the other pushes on. That follows one order over all walkers, so no
//   ring of them waits for itself, and no door wedges.
//
// The constants are tuned together on the experiments of docs/measurements.md. Run those after changing any.

#include "core/sim/steering/crowd_avoidance.h"

#include <algorithm>
#include <numbers>
#include <tuple>

#include "core/base/random.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/steering/prospects.h"

namespace covey {
namespace {

/// The shares of the speed that it wants at which it pushes on, past one who walks and past one who rests.
constexpr float pushingShare = 0.6F;
constexpr float nudgingShare = 0.3F;
/// For how long the order of streams stays the same.
constexpr float turnSeconds = 15;
/// Seconds, unless a goal gives it another.
constexpr float usualLookAhead = 2.5F;
/// One who comes against it seems further left by this share of the distance at which they touch, so that they pass on
/// the right.
constexpr float leftShift = 0.3F;

// What a direction is worth is the share of its speed at which it gets on there, changed by these.

/// For a certain meeting at once. One with a walker who goes its way counts for less.
constexpr float riskCost = 0.5F;
constexpr float sameWayRisk = 0.55F;
/// For each radian that it differs from its last direction.
constexpr float turnCost = 0.07F;
/// For going straight to the right while anyone comes against it, unless well to its left.
constexpr float laneGain = 0.45F;
/// For going straight to the side on which the crowd ahead is thinner.
constexpr float spreadGain = 0.3F;
/// The share of the speed that it would gain by pushing that does not count.
constexpr float politeness = 0.3F;

/// Vectors here are as the walker sees them: x is ahead, and y to its right.
class WalkerInCrowd {
public:
    WalkerInCrowd(const Batch& batch, std::size_t member, Vec2 wanted, Walk& walk)
        : batch_(&batch),
          crowd_(&batch.context->crowd()),
          wish_(&batch.wishes[member]),
          walk_(&walk),
          self_(&crowd_->bodyOf(batch.flockIndex, batch.first + member)),
          position_(batch.position(member)),
          radius_(std::max(batch.limits->radius[member], smallestWalker)),
          speed_(glm::length(wanted)),
          way_(wanted / speed_),
          lookAhead_(wish_->avoided ? wish_->lookAhead : usualLookAhead) {}

    void giveWay(float seconds) {
        look();
        walk_->density += (density_ - walk_->density) * seconds / (seconds + 0.3F);
        // It slows for companions who fall behind, and closes up to them from beyond an arm's length.
        const Vec2 pull = towardCompanions_ / (float(std::max(companions_, 1)) * radius_);
        const float waiting = std::clamp(1 + 0.12F * pull.x, 0.6F, 1.F);
        const float closing = std::clamp(0.05F * (pull.y - std::clamp(pull.y, -3.2F, 3.2F)), -0.3F, 0.3F);
        const float cruising = speed_ * shareAtDensity() * waiting;
        const float thinner = -densityAside_ / (density_ + 0.02F / (radius_ * radius_));
        choose(prospectsAt(cruising), cruising, closing + (hasOncoming_ ? laneGain : spreadGain * thinner));
        watchQueue(seconds);
    }

private:
    struct Sighting {
        Vec2 offset;
        float radius;
        std::uint32_t body;
    };

    Vec2 seen(Vec2 v) const { return {glm::dot(v, way_), glm::dot(v, rightOf(way_))}; }

    void look() {
        // It sees a disk that lies mostly ahead, and is smaller in a thick crowd.
        const float thickness = walk_->density * radius_ * radius_;
        const float range =
            std::max(std::min(2 * speed_ * lookAhead_, 18 * radius_ * (1 - 8 * thickness)), 10 * radius_);
        const float behind = (self_->group == Crowd::alone ? 1.5F : 6.F) * radius_;
        const float half = (range + behind) / 2;
        const Vec3 center = position_ + levelVector(way_) * (half - behind);
        std::array<Sighting, mostSeen + 1> sightings;
        std::size_t count = 0;
        const auto searchShifted = [&](Vec3 shift) {
            const Vec2 from = levelPart(position_ - shift);
            const Vec3 middle = center - shift;
            crowd_->grid().search(Aabb{middle, middle}.grown(half), 1, BodyGrid::rankOf({1, radius_ / 4}),
                                  [&](const BodyGrid::Entry& entry, int /*rank*/) {
                                      // Each is written, and kept only if it is in sight, which takes no branch.
                                      sightings[count] = {levelPart(entry.position) - from, entry.radius, entry.body};
                                      const Vec2 apart = levelPart(entry.position - middle);
                                      count += count < mostSeen && glm::dot(apart, apart) <
                                                                       (half + entry.radius) * (half + entry.radius)
                                                   ? 1
                                                   : 0;
                                      return count < mostSeen;
                                  });
        };
        searchShifted(Vec3(0));
        if (const std::optional<PeriodicBox> periodic = batch_->context->world().periodicBoxOf(*batch_->flock))
            periodic->forEachShift(position_, range, searchShifted);
        for (const Sighting& one : std::span(sightings).first(count))
            notice(crowd_->bodies()[one.body], seen(one.offset), radius_ + one.radius);
    }

    void notice(const Crowd::Body& body, Vec2 offset, float reach) {
        const bool areSolid = body.isSolid && self_->isSolid;
        if (body.top <= self_->bottom || body.bottom >= self_->top || &body == self_ || body.id == wish_->quarry ||
            (!areSolid && !(wish_->avoided && std::ranges::binary_search(*wish_->avoided, body.id.entity))))
            return;
        const Vec2 way = seen(body.way);
        const bool isOncoming = way.x < -0.7F;
        hasOncoming_ |= isOncoming && offset.x > 0 && offset.y > -4 * radius_;
        if (body.group == self_->group && body.group != Crowd::alone && body.id.entity == self_->id.entity &&
            way.x > 0.5F) {
            towardCompanions_ += offset;
            ++companions_;
        }
        // Those who come against it are soon past, and hardly slow it.
        const float density = areSolid ? densityOf(offset / radius_) * (isOncoming ? 0.3F : 1) : 0;
        density_ += density;
        densityAside_ += density * offset.y / radius_;

        const float squared = glm::dot(offset, offset);
        const bool waits = areSolid && (squared >= 9 * reach * reach || waitsFor(body, offset, way));
        isYielding_ |= waits && squared < 1.1F * reach * reach;
        const float beyond = wish_->remaining + reach;
        const float pushing = speed_ * (body.way == Vec2(0) ? nudgingShare : pushingShare);
        others_[count_] = {offset,
                           seen(body.velocity),
                           reach,
                           waits ? 0 : pushing,
                           isOncoming ? leftShift * reach : 0,
                           way.x > 0.5F ? sameWayRisk : 1,
                           &body};
        count_ += offset.x > -radius_ && squared < beyond * beyond ? 1 : 0;
    }

    /// What a body at this offset, in radii, adds to the density ahead. The kernel is an ellipse of unit volume.
    float densityOf(Vec2 offset) const {
        constexpr Vec2 center(5, 0);
        constexpr Vec2 half(6, 4.5F);
        const Vec2 scaled = (offset - center) * (1.F / half);
        const float inside = std::max(1 - glm::dot(scaled, scaled), 0.F);
        return inside * inside * 3 / (std::numbers::pi_v<float> * half.x * half.y * radius_ * radius_);
    }

    float shareAtDensity() const {
        // Weidmann's exponent is 0.354. This is a little more, to make up for what swerving costs.
        constexpr float exponent = 0.37F;
        constexpr float slowest = 0.08F;
        const std::optional<float> jam = batch_->parameters->agent.jamDensity;
        if (!jam || walk_->density < 0.01F * *jam) return 1;
        // 1 - exp(-x), by its series, so that every platform gives the same bits.
        const float x = std::max(exponent * (*jam / walk_->density - 1), 0.F);
        return std::max(1 - 1 / (1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)))), slowest);
    }

    /// The other comes to the opposite answer.
    bool waitsFor(const Crowd::Body& other, Vec2 offset, Vec2 way) const {
        const bool isSameStream = other.stream == self_->stream;
        // One that rests is merely in the way, unless it is where both are going.
        if (other.way == Vec2(0)) return isSameStream && other.remaining < 3 * radius_;
        if (!other.walks) return true;
        // Streams that go the same way mingle fairly, for as long as they move.
        if (!isSameStream && way.x >= 0.5F && std::max(other.standstill, self_->standstill) < 1.5F)
            return glm::dot(offset, way + Vec2(1, 0)) > 0;
        // Streams take turns, so that one that never ends does not keep a door. Some turns come in a row, in which a
        // long passage clears.
        const Random turn =
            Random().of(batch_->tick / std::max<std::int64_t>(std::int64_t(turnSeconds / batch_->dt), 1));
        const auto orderOf = [&](const Crowd::Body& body) {
            return std::tuple(body.isShutOut, isSameStream ? 0 : -body.mass,
                              isSameStream ? 0 : turn.of(body.stream).bits(), body.stream, body.remaining, body.id);
        };
        return orderOf(other) < orderOf(*self_);
    }

    Prospects prospectsAt(float cruising) const {
        const Fan& fan = Fan::usual();
        Prospects prospects;
        findProspects({std::span(others_).first(count_), cruising, std::max(batch_->parameters->agent.timeGap, 1e-3F),
                       std::max(lookAhead_, 1e-3F), !isYielding_},
                      batch_->simd, prospects);
        // It steps aside toward a wall no faster than would take it there in this many seconds.
        constexpr float secondsToWall = 0.4F;
        for (const auto& [out, gap] : walk_->walls) {
            const Vec2 inward = -seen(out);
            for (std::size_t at = 1; out != Vec2(0) && at < directionCount; ++at)
                if (const float into = inward.x * fan.ahead[at] + inward.y * fan.aside[at];
                    into > std::max(inward.x, 0.F))
                    prospects.speeds[at] = std::min(prospects.speeds[at], std::max(gap, 0.F) / (into * secondsToWall));
        }
        return prospects;
    }

    /// `toRight` is what going straight to the right is worth.
    void choose(const Prospects& prospects, float cruising, float toRight) const {
        const Fan& fan = Fan::usual();
        const float lastAside = walk_->aim == Vec2(0) ? 0 : glm::normalize(walk_->aim).y;
        const float caution = riskCost * (wish_->avoided ? wish_->avoidance : 1);
        ByDirection worths;
        for (std::size_t at = 0; at < directionCount; ++at) {
            const float speed =
                prospects.speeds[at] - politeness * std::max(prospects.speeds[at] - prospects.politeSpeeds[at], 0.F);
            const float gain = fan.ahead[at] + toRight * fan.aside[at] - caution * std::min(prospects.risks[at], 1.5F);
            worths[at] = speed / cruising * gain - turnCost * std::abs(fan.aside[at] - lastAside);
        }
        const auto best = std::size_t(std::ranges::max_element(worths) - worths.begin());
        // It stands, where it would only inch forward.
        const float share = prospects.speeds.at(best) / speed_;
        walk_->aim = share < (walk_->aim == Vec2(0) ? 0.05F : 0.03F)
                         ? Vec2(0)
                         : Vec2(fan.ahead.at(best), fan.aside.at(best)) * share;
        walk_->isPushing = prospects.politeSpeeds.at(best) < prospects.speeds.at(best);
    }

    /// Learns from those whom it waits close behind whether they are getting anywhere.
    void watchQueue(float seconds) const {
        float stall = everywhere;
        float standstill = everywhere;
        for (const Passerby& other : std::span(others_).first(count_)) {
            const Crowd::Body& body = *other.body;
            if (!body.walks || glm::dot(other.offset, other.offset) > 2.25F * other.reach * other.reach) continue;
            const bool waits = walk_->aim.x < 0.2F && other.slowest == 0;
            // At the back of a throng it may shuffle and push, and still only be waiting for those in front.
            if (waits || (body.stream == self_->stream && body.way != Vec2(0) && other.offset.x > radius_))
                stall = std::min(stall, body.stall);
            if (waits) standstill = std::min(standstill, body.standstill);
        }
        walk_->stallAhead = stall;
        const bool isMoving = glm::dot(self_->velocity, way_) > 0.04F * speed_;
        walk_->standstill = isMoving ? 0 : std::min(walk_->standstill + seconds, standstill + seconds / 2);
    }

    /// This bounds the cost in a heap. A crowd that is packed tight has fewer in sight.
    static constexpr std::size_t mostSeen = 128;

    const Batch* batch_;
    const Crowd* crowd_;
    const Wish* wish_;
    Walk* walk_;
    const Crowd::Body* self_;
    Vec3 position_;
    float radius_;
    float speed_;  ///< This and the unit vector `way_`, which is in the world, are what it wants.
    Vec2 way_;
    float lookAhead_;

    // What it has seen.
    std::array<Passerby, mostSeen> others_;
    std::size_t count_ = 0;
    float density_ = 0;
    float densityAside_ = 0;  ///< Each part of the density, times how many radii it is to the right.
    bool hasOncoming_ = false;
    bool isYielding_ = false;  ///< Whether it touches one that it waits for. It then pushes nobody.
    Vec2 towardCompanions_{0};
    int companions_ = 0;
};

}  // namespace

void giveWay(const Batch& batch, std::size_t member, Vec2 wanted, float seconds, Walk& walk) {
    WalkerInCrowd(batch, member, wanted, walk).giveWay(seconds);
}

}  // namespace covey
