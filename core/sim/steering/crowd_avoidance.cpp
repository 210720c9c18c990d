// How a walker gives way. It tries a fan of directions about the one that it wants, and takes the one in which it gets
// on best, as in the heuristics of Moussaïd, Helbing and Theraulaz (2011).
//
// - Its speed is at most the gap to the body ahead over its time gap (Tordeux, Chraibi and Seyfried, 2016), and falls
//   with the density ahead by Kladek's formula (Weidmann, 1993).
// - It shuns directions in which it would meet someone soon, if both kept going, and passes on the right.
// - Of any two in each other's way, one waits and the other creeps on and pushes. Among those who go the same way that
// is
//   the one further along, and otherwise the one of higher rank. So some walker always moves, and no door wedges.

#include "core/sim/steering/crowd_avoidance.h"

#include <algorithm>
#include <cstdlib>
#include <numbers>

#include "core/sim/context/tick_context.h"

namespace covey {
namespace {

float tuned(const char* name, float usual) {
    const char* text = std::getenv(name);
    return text ? float(std::atof(text)) : usual;
}

/// Of the speed that it wants, at which it pushes on.
const float creepShare = tuned("CREEP", 0.4F);
/// What a certain, instant collision and a turn by a radian from its last direction cost, in shares of its speed.
const float riskCost = tuned("RISK", 0.6F);
const float turnCost = tuned("TURN", 0.09F);
const float keepRight = tuned("RIGHT", 0.6F);
const float passingBerth = tuned("BERTH", 1.25F);
const float sameWayRisk = tuned("SAME", 0.6F);
const float laneCost = tuned("LANE", 0.4F);
const float usualLookAhead = tuned("LOOK", 2.5F);
const float farSight = tuned("FAR", 18);
const float oncomingDensity = tuned("ONC", 0.5F);
const float kladek = tuned("GAMMA", 0.42F);
const float laneSide = tuned("LSIDE", 3);
const float laneLeft = tuned("LLEFT", 0);
const float sameWayCos = tuned("SCOS", 0);
const float creepOfCruise = tuned("CC", 0.7F);
const float politeness = tuned("POL", 0.5F);
const float slowest = tuned("SLOWEST", 0.06F);

constexpr std::size_t directionCount = 12;
using ByDirection = std::array<float, directionCount>;

/// To the right of the wanted direction, which is the first.
struct Fan {
    Fan() {
        constexpr ByDirection degrees{0, 5, -5, 12, -12, 22, -22, 36, -36, 54, -54, 76};
        for (std::size_t at = 0; at < directionCount; ++at) {
            const SinCos turn = sinCosDegrees(degrees.at(at));
            ahead.at(at) = turn.cos;
            aside.at(at) = turn.sin;
        }
    }

    ByDirection ahead{};
    ByDirection aside{};
};

/// Another body, as the walker sees it: x is ahead, and y to the right.
struct Other {
    Vec2 offset;
    Vec2 velocity;
    float reach;    ///< The distance at which they touch.
    float slowest;  ///< The speed below which it does not slow the walker. It is 0 if the walker waits for it.
    float shift;    ///< How much further left it seems, so that it is passed on the right.
    float weight;   ///< Of the risk of meeting it.
    const Walk* walk;  ///< Null unless it is a solid walker, and close.
};

class WalkerInCrowd {
public:
    WalkerInCrowd(const Batch& batch, std::size_t member, Vec2 wanted, Walk& walk)
        : batch_(&batch),
          world_(&batch.context->world()),
          wish_(&batch.wishes[member]),
          walk_(&walk),
          member_(member),
          position_(batch.position(member)),
          radius_(std::max(batch.limits->radius[member], smallestWalker)),
          top_(position_.y - radius_ + known(batch.parameters->walking).heightOf(radius_)),
          speed_(glm::length(wanted)),
          way_(wanted / speed_),
          lookAhead_(wish_->avoided ? wish_->lookAhead : usualLookAhead),
          group_(batch.parameters->groupOf(batch.index(member))) {}

    void giveWay(float seconds) {
        look();
        walk_->density += (density_ - walk_->density) * seconds / (seconds + 0.3F);
        Vec2 pull(0);
        if (companions_ > 0) pull = towardCompanions_ / (float(companions_) * radius_);
        // It slows for companions who fall behind, and closes up to them from beyond an arm's length.
        const float waiting = std::clamp(1 + 0.12F * pull.x, 0.6F, 1.F);
        const float closing = std::clamp(0.05F * (pull.y - std::clamp(pull.y, -3.2F, 3.2F)), -0.3F, 0.3F);
        choose(speed_ * shareAtDensity() * waiting, closing + laneCost * std::clamp(oncoming_, 0.F, 1.F));
        watchQueue(seconds);
    }

private:
    Vec2 seen(Vec2 v) const { return {glm::dot(v, way_), glm::dot(v, rightOf(way_))}; }

    void look() {
        constexpr int mostLookedAt = 400;
        // In a thick crowd it sees only those who are close.
        const float thickness = walk_->density * radius_ * radius_;
        range_ = std::max(std::min(2 * speed_ * lookAhead_, radius_ * farSight * (1 - 5 * thickness)), 11 * radius_);
        const Vec3 center = position_ + levelVector(way_) * (group_ ? 0 : 0.3F * range_);
        const Aabb box = Aabb{center, center}.grown((group_ ? 0.8F : 0.55F) * range_);
        const int leastRank = BodyGrid::rankOf({1, radius_ / 4});
        int count = 0;
        const auto searchShifted = [&](Vec3 shift) {
            batch_->context->crowd().grid().search(
                {box.low - shift, box.high - shift}, 1, leastRank, [&](const BodyGrid::Entry& entry, int /*rank*/) {
                    const Vec2 offset = seen(levelPart(entry.position + shift - position_));
                    const float reach = range_ + entry.radius;
                    if (glm::dot(offset, offset) < reach * reach && (group_ || offset.x > -radius_ || glm::dot(offset, offset) < 16 * radius_ * radius_))
                        notice(entry, offset);
                    return ++count < mostLookedAt;
                });
        };
        searchShifted(Vec3(0));
        if (const std::optional<PeriodicBox> periodic = world_->periodicBoxOf(*batch_->flock))
            periodic->forEachShift(position_, range_, searchShifted);
    }

    void notice(const BodyGrid::Entry& entry, Vec2 offset) {
        const Crowd::Body& body = batch_->context->crowd().bodies()[entry.body];
        const bool isOwn = body.flock == batch_->flockIndex;
        if (body.top <= position_.y - radius_ || body.bottom >= top_ || (isOwn && body.index == batch_->index(member_)))
            return;
        const MemberId id{std::uint32_t(isOwn ? batch_->plan->entity : world_->plan->flocks[body.flock].entity),
                          body.index};
        const bool areSolid = body.isSolid && batch_->plan->isSolid;
        if (id == wish_->quarry ||
            (!areSolid && !(wish_->avoided && std::ranges::binary_search(*wish_->avoided, id.entity))))
            return;

        const Vec2 way = seen(body.way);
        const bool isCompanion = group_ && isOwn && body.index - *group_ < 3 && way.x > 0.5F &&
                                 batch_->parameters->groupOf(body.index) == group_;
        if (isCompanion) {
            towardCompanions_ += offset;
            ++companions_;
        }
        const float reach = radius_ + entry.radius;
        const float squared = glm::dot(offset, offset);
        const Walk* walk = areSolid && squared < 9 * reach * reach ? walkOf(body) : nullptr;
        const bool waits = areSolid && (squared >= 9 * reach * reach || waitsFor(body, walk, offset, way));
        isYielding_ = isYielding_ || (waits && squared < 1.1F * reach * reach);
        if (offset.x < -radius_) return;
        const bool isOncoming = way.x < -0.7F;
        if (areSolid) density_ += densityOf(offset / radius_) * (isOncoming ? oncomingDensity : 1);
        if (isOncoming) oncoming_ += offset.y > -laneSide * radius_ ? 1 : laneLeft;
        const float beyond = wish_->remaining + reach;
        if (count_ == others_.size() || squared > beyond * beyond) return;
        others_.at(count_++) = {offset, seen(body.velocity), reach, waits ? 0 : creepShare * speed_,
                                isOncoming ? keepRight * reach : 0, way.x > 0.5F ? sameWayRisk : 1, walk};
    }

    /// What a body at this offset, in radii, adds to the density ahead. The kernel is an ellipse of unit volume.
    float densityOf(Vec2 offset) const {
        constexpr Vec2 center(5, 0);
        constexpr Vec2 half(6, 4.5F);
        const Vec2 scaled = (offset - center) / half;
        const float inside = std::max(1 - glm::dot(scaled, scaled), 0.F);
        return inside * inside * 3 / (std::numbers::pi_v<float> * half.x * half.y * radius_ * radius_);
    }

    float shareAtDensity() const {
        const std::optional<float> jam = batch_->parameters->agent.jamDensity;
        if (!jam || walk_->density < 0.01F * *jam) return 1;
        // 1 - exp(-x), by its series, so that every platform gives the same bits.
        const float x = std::max(kladek * (*jam / walk_->density - 1), 0.F);
        return std::max(1 - 1 / (1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)))), slowest);
    }

    const Walk* walkOf(const Crowd::Body& body) const {
        const Flock& flock = world_->flocks[body.flock];
        return flock.plan->columns.walk ? &flock.before[*flock.plan->columns.walk][body.slot] : nullptr;
    }

    /// The other comes to the opposite answer. `other` is null unless it walks.
    bool waitsFor(const Crowd::Body& body, const Walk* other, Vec2 offset, Vec2 way) const {
        // One that rests is merely in the way, unless it is where both are going.
        if (way == Vec2(0)) return other && other->stream == walk_->stream && other->remaining < 3 * radius_;
        if (!other) return true;
        // Streams that go the same way mingle fairly, for as long as they get anywhere.
        if (other->stream != walk_->stream && way.x >= sameWayCos && std::max(other->standstill, walk_->standstill) < 1.5F)
            return glm::dot(offset, way + Vec2(1, 0)) > 0;
        const auto orderOf = [&](const Walk& walk, std::size_t flock, std::uint32_t index) {
            const float mass = other->stream == walk_->stream ? 0 : world_->flocks[flock].parameters.agent.mass;
            return std::tuple(walk.isShutOut, -mass, walk.stream, walk.remaining, flock, index);
        };
        return orderOf(*other, body.flock, body.index) < orderOf(*walk_, batch_->flockIndex, batch_->index(member_));
    }

    void choose(float cruising, float toRight) {
        static const Fan fan;
        const float perTimeGap = 1 / std::max(batch_->parameters->agent.timeGap, 1e-3F);
        ByDirection speeds;
        speeds.fill(cruising);
        ByDirection free = speeds;  // If it waited for all.
        ByDirection risks{};
        const float perLookAhead = 1 / std::max(lookAhead_, 1e-3F);
        for (const Other& other : std::span(others_).first(count_)) {
            const float squared = glm::dot(other.offset, other.offset);
            const float slowestAllowed = isYielding_ ? 0 : std::min(other.slowest, std::max(creepOfCruise * cruising, other.slowest / 3));
            const float near = other.reach + cruising / perTimeGap;
            for (std::size_t at = 0; squared < near * near && at < directionCount; ++at) {
                const float along = other.offset.x * fan.ahead[at] + other.offset.y * fan.aside[at];
                const float depth = other.reach * other.reach - squared + along * along;
                const float gap = std::max(along - std::sqrt(std::max(depth, 0.F)), 0.F);
                const float allowed = along > 0 && depth > 0 ? gap * perTimeGap : cruising;
                free[at] = std::min(free[at], allowed);
                speeds[at] = std::min(speeds[at], std::max(allowed, slowestAllowed));
            }
            const Vec2 offset = other.offset - Vec2(0, other.shift);
            const float perRoom =
                1 / (passingBerth * passingBerth * (other.reach + other.shift) * (other.reach + other.shift));
            const float apart = glm::dot(offset, offset);
            for (std::size_t at = 0; at < directionCount; ++at) {
                const float x = fan.ahead[at] * cruising - other.velocity.x;
                const float y = fan.aside[at] * cruising - other.velocity.y;
                const float approach = offset.x * x + offset.y * y;
                const float seconds = approach / (x * x + y * y + 1e-12F);
                const float closeness = std::max(1 - (apart - approach * seconds) * perRoom, 0.F);
                const float soonness = seconds > 0 ? std::max(1 - seconds * perLookAhead, 0.F) : 0;
                risks[at] += closeness * soonness * other.weight;
            }
        }
        // It does not step aside into a wall.
        for (const auto& [out, gap] : walk_->walls) {
            const Vec2 inward = -seen(out);
            for (std::size_t at = 1; at < directionCount; ++at)
                if (const float into = inward.x * fan.ahead[at] + inward.y * fan.aside[at];
                    into > std::max(inward.x, 0.F))
                    speeds[at] = std::min(speeds[at], std::max(gap, 0.F) / into * 2.5F);
        }

        const float lastAside = walk_->aim == Vec2(0) ? 0 : glm::normalize(walk_->aim).y;
        const float caution = riskCost * (wish_->avoided ? wish_->avoidance : 1);
        std::size_t best = 0;
        float most = -everywhere;
        for (std::size_t at = 0; at < directionCount; ++at) {
            const float progress =
                std::min(speeds[at], glm::mix(speeds[at], free[at], politeness)) / cruising * (fan.ahead[at] + toRight * fan.aside[at] - caution * std::min(risks[at], 1.5F));
            const float worth = progress - turnCost * std::abs(fan.aside[at] - lastAside);
            if (worth > std::exchange(most, std::max(most, worth))) best = at;
        }
        const Vec2 direction(fan.ahead.at(best), fan.aside.at(best));
        // It stands, where it would only inch forward.
        const float share = speeds.at(best) / speed_;
        walk_->aim = share < (walk_->aim == Vec2(0) ? 0.05F : 0.03F) ? Vec2(0) : direction * share;
        walk_->isPushing = free.at(best) < speeds.at(best);
        
        static const int dump = int(tuned("DUMP", -99)); //DBG
        if (batch_->tick >= dump && batch_->tick < dump + 6) { FILE* f = fopen("/tmp/x/dump.txt", "a"); fprintf(f, "%zu %g %g %g %g %g %g %g %d %d %g %g\n", batch_->flockIndex, position_.x, position_.z, way_.x, way_.y, walk_->aim.x, walk_->aim.y, walk_->standstill, walk_->isPushing, isYielding_, walk_->remaining, radius_); fclose(f); } //DBG
    }

    /// Learns from those whom it waits close behind whether they are getting anywhere.
    void watchQueue(float seconds) const {
        float stall = everywhere;
        float standstill = everywhere;
        for (const Other& other : std::span(others_).first(walk_->aim.x < 0.2F ? count_ : 0)) {
            if (!other.walk || other.slowest > 0 || glm::length(other.offset) > 1.5F * other.reach) continue;
            stall = std::min(stall, other.walk->stall);
            standstill = std::min(standstill, other.walk->standstill);
        }
        walk_->stallAhead = stall;
        const bool isMoving = glm::dot(levelPart(batch_->velocity(member_)), way_) > 0.04F * speed_;
        walk_->standstill = isMoving ? 0 : std::min(walk_->standstill + seconds, standstill + seconds / 2);
    }

    const Batch* batch_;
    const WorldState* world_;
    const Wish* wish_;
    Walk* walk_;
    std::size_t member_;
    Vec3 position_;
    float radius_;
    float top_;
    float speed_;
    Vec2 way_;
    float lookAhead_;
    std::optional<std::uint32_t> group_;

        bool isYielding_ = false;  ///< Whether it touches one that it waits for.
    float range_ = 0;
    std::array<Other, 96> others_;
    std::size_t count_ = 0;
    float density_ = 0;
    float oncoming_ = 0;
    Vec2 towardCompanions_{0};
    int companions_ = 0;
};

}  // namespace

void giveWay(const Batch& batch, std::size_t member, Vec2 wanted, float seconds, Walk& walk) {
    WalkerInCrowd(batch, member, wanted, walk).giveWay(seconds);
}

}  // namespace covey
