// Seek, flee, arrive, intercept and evade (after Reynolds, 1999). Each takes the nearest of its target, chooses a
// velocity, and pushes toward that by `maxAcceleration` at most.

#include <glm/trigonometric.hpp>

#include "core/sim/compile/linker.h"
#include "core/sim/context/tick_context.h"
#include "core/sim/goals/pursuit/pursuit_fields.h"
#include "core/sim/steering/copied_turns.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/obstacle_avoidance.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// A unit vector to go along, how far, and what share of the goal's strength to put into it.
struct Course {
    Vec3 direction{0};
    float distance = everywhere;
    float share = 1;
};

Course courseTo(Vec3 offset) { return {unitOr(offset, Vec3(0)), glm::length(offset)}; }

/// When one at `speed` can first meet a target at `offset`; never, if it cannot.
float meetingTime(Vec3 offset, Vec3 velocity, float speed) {
    const float receding = glm::dot(offset, velocity);
    const float discriminant = receding * receding + (speed * speed - lengthSquared(velocity)) * lengthSquared(offset);
    const float closing = discriminant < 0 ? 0 : std::sqrt(discriminant) - receding;
    return closing > 0 ? lengthSquared(offset) / closing : everywhere;
}

// Each of these is the course toward or from a target that is at `offset` and moves at `velocity`.

Course courseOf(const Batch& /*batch*/, std::size_t /*member*/, const Seek& /*goal*/, Vec3 offset, Vec3 /*velocity*/) {
    return courseTo(offset);
}

Course courseOf(const Batch& batch, std::size_t member, const Flee& /*goal*/, Vec3 offset, Vec3 /*velocity*/) {
    return {unitOr(-offset, batch.heading(member))};
}

Course courseOf(const Batch& batch, std::size_t member, const Intercept& goal, Vec3 offset, Vec3 velocity) {
    return courseTo(offset +
                    velocity * std::min(meetingTime(offset, velocity, batch.limits->maxSpeed[member]), goal.lookAhead));
}

Course courseOf(const Batch& batch, std::size_t member, const Evade& goal, Vec3 offset, Vec3 velocity) {
    const Vec3 away = unitOr(-offset, batch.heading(member));
    const float approach = -glm::dot(offset, velocity);
    if (goal.fleeAngle ? lengthSquared(velocity) <= negligibleSquared : approach <= 0) return {away};
    const Vec3 line = glm::normalize(velocity);
    const Vec3 onLine = unitOr(glm::cross(line, batch.parameters->agent.levelUp()), anyPerpendicular(line));
    const Vec3 aside =
        unitOr(across(-offset, line) + across(batch.velocity(member), line) * responseSeconds + onLine * 1e-3F, onLine);
    const float directness = -glm::dot(unitOr(offset, Vec3(0)), line);
    if (goal.fleeAngle) {
        // `away` is `directness` along the threat's line and `abeam` off it. Turned by the angle toward the tail, it
        // leads round the threat's flank (Hall and others, 1986). The push fades to nothing within 45° of the tail, so
        // that other goals can close the gap there.
        const SinCos turn = sinCosDegrees(*goal.fleeAngle);
        const float abeam = std::sqrt(std::max(1 - directness * directness, 0.F));
        return {line * (directness * turn.cos - abeam * turn.sin) + aside * (abeam * turn.cos + directness * turn.sin),
                everywhere, std::clamp(1 + 1.4F * directness, 0.F, 1.F)};
    }
    // It steps off the threat's line, the more the sooner that will pass.
    const float toPassing = approach / lengthSquared(velocity);
    return {unitOr(away + aside * (2 * directness * goal.lookAhead / (goal.lookAhead + toPassing + 1e-6F)), aside)};
}

/// The push of one that goes at full speed, at `strength` from 0 to 1. Its neighbors may copy its turn.
template <class Kind>
Vec3 pursue(const Batch& batch, std::size_t member, const Kind& goal, Vec3 offset, Vec3 velocity, float strength) {
    const Course course = courseOf(batch, member, goal, offset, velocity);
    const float speed = batch.limits->maxSpeed[member];
    const Vec3 direction = wayRound(batch, member, course.direction, speed, course.distance);
    constexpr bool escapes = std::is_same_v<Kind, Flee> || std::is_same_v<Kind, Evade>;
    // A faint pull is not a turn that others would notice.
    if (batch.plan->columns.copiedTurn && strength * course.share * batch.weights[member] >= 0.5F)
        beginTurn(batch, member, direction, escapes ? Urgency::Escape : Urgency::Pursuit);
    return pushToward(batch, member, direction, speed) * (strength * course.share);
}

/// The angle off the way to a point from which turning back to it adds `spare` to `distance`, or the widest if none
/// adds that much. Both are in radii of the turn.
SinCos bearingThatWastes(float spare, float distance) {
    float degrees = 0;
    // By bisection, up to 170°.
    for (unsigned halvings = 1; halvings <= 10; ++halvings) {
        const float step = 170 / float(1U << halvings);
        const SinCos turn = sinCosDegrees(degrees + step);
        const float aside = 1 - turn.cos;
        // The arc, and what it adds by ending to one side. That grows as the point comes within the turn.
        if (glm::radians(degrees + step) - turn.sin + aside * aside / std::max(2 * distance - 1.5F * turn.sin, 0.1F) <
            spare)
            degrees += step;
    }
    return sinCosDegrees(degrees);
}

/// The push of one that is to meet its target in `seconds`. One that cannot go slowly enough swings as wide as it has
/// time for. At the end it steers by the miss that it would otherwise have.
Vec3 pushToMeet(const Batch& batch, std::size_t member, Vec3 offset, Vec3 velocity, float seconds) {
    const AgentLimits& limits = *batch.limits;
    const float homingSeconds = 1 + 3 * batch.parameters->lag;
    if (seconds < homingSeconds && batch.plan->blend != Blend::Direction) {
        const Vec3 miss = offset + (velocity - batch.velocity(member)) * seconds;
        const float time = std::max(seconds, batch.parameters->shortestResponse);
        return cutTo(miss * (4 / (time * time * std::max(gainOf(batch, member), 1.F))), limits.maxAcceleration[member]);
    }
    const Vec3 way = offset + velocity * seconds;
    const float distance = glm::length(way);
    // It keeps a margin above its least speed, to correct with.
    const float margin = limits.minSpeed[member] > 0 ? 0.3F : 0;
    const float slowest = batch.plan->isAnimal() ? batch.usualSpeed(member)
                                                 : glm::mix(limits.minSpeed[member], limits.maxSpeed[member], margin);
    const float speed = std::min(std::max(distance / seconds, slowest), limits.maxSpeed[member]);
    // It counts on turning gently, since it needs time to roll into a turn.
    const float turnRate =
        std::min(limits.maxAcceleration[member] / std::max(speed, 1e-3F), limits.turnRate[member]) / 1.3F;
    const SinCos turn = bearingThatWastes((speed * seconds - distance) * turnRate / std::max(speed, 1e-3F),
                                          distance * turnRate / std::max(speed, 1e-3F));
    const Vec3 ahead = unitOr(way, batch.heading(member));
    const Vec3 left = unitOr(glm::cross(batch.parameters->agent.levelUp(), ahead), anyPerpendicular(ahead));
    const Vec3 aside = glm::dot(batch.heading(member), left) < 0 ? -left : left;
    return pushToward(batch, member, wayRound(batch, member, ahead * turn.cos + aside * turn.sin, speed, distance),
                      speed);
}

Vec3 pursue(const Batch& batch, std::size_t member, const Arrive& goal, Vec3 offset, Vec3 velocity, float strength) {
    return pushToRest(batch, member, offset, velocity, goal.stopDistance, responseSeconds,
                      goal.speed.value_or(everywhere)) *
           strength;
}

template <class Kind>
class PursuitGoal : public Goal {
public:
    PursuitGoal(const Kind& goal, Linker& linker)
        : targetIndex_(linker.target(goal.target)), stream_(linker.streamOf(goal.target)) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        pushEach(batch, push, [&](std::size_t member) {
            const Kind& goal = batch.fields<Kind>(member);
            const float range = goal.range.value_or(everywhere);
            const std::optional<QueryHit> target =
                batch.context->nearest(targetIndex_, batch.position(member), batch.id(member), range);
            if (!target) {
                batch.wantNothing(member);
                return Vec3(0);
            }
            if (batch.wishes && !std::is_same_v<Kind, Flee> && !std::is_same_v<Kind, Evade>) {
                batch.wishes[member].quarry = target->id;
                batch.headFor(member, stream_, glm::length(flatOffset(batch, member, target->position)));
            }
            constexpr bool predicts = !std::is_same_v<Kind, Seek> && !std::is_same_v<Kind, Flee>;
            const Vec3 velocity =
                predicts ? batch.context->velocityOf(*target) * batch.parameters->agent.freeAxes() : Vec3(0);
            // It fades over the outer quarter of its range, so that one on the edge does not shake.
            const float strength =
                std::min(4 * (1 - glm::distance(target->position, batch.position(member)) / range), 1.F);
            const Vec3 offset = flatOffset(batch, member, target->position);
            if constexpr (std::is_same_v<Kind, Intercept>)
                if (const auto left = float(goal.at.value_or(-everywhere) - batch.context->world().time()); left > 0)
                    return pushToMeet(batch, member, offset, velocity, left) * strength;
            return pursue(batch, member, goal, offset, velocity, strength);
        });
    }

    void drawGuide(const Guide& guide) const override { guide.target(targetIndex_, guide.fields<Kind>().range); }
    bool isEvasive() const override { return std::is_same_v<Kind, Flee> || std::is_same_v<Kind, Evade>; }

private:
    std::size_t targetIndex_;
    std::uint32_t stream_;
};

}  // namespace

std::unique_ptr<Goal> Seek::compile(Linker& linker) const { return std::make_unique<PursuitGoal<Seek>>(*this, linker); }
std::unique_ptr<Goal> Flee::compile(Linker& linker) const { return std::make_unique<PursuitGoal<Flee>>(*this, linker); }

std::unique_ptr<Goal> Arrive::compile(Linker& linker) const {
    return std::make_unique<PursuitGoal<Arrive>>(*this, linker);
}

std::unique_ptr<Goal> Intercept::compile(Linker& linker) const {
    return std::make_unique<PursuitGoal<Intercept>>(*this, linker);
}

std::unique_ptr<Goal> Evade::compile(Linker& linker) const {
    return std::make_unique<PursuitGoal<Evade>>(*this, linker);
}

}  // namespace covey
