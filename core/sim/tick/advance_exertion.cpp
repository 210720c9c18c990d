#include "core/sim/tick/advance_exertion.h"

#include <utility>

#include "core/sim/simd/vectorized.h"
#include "core/sim/world/flock.h"

namespace covey {

namespace {

/// Unlike std::clamp, these compile to no branch, which here would go each way at random.
float lesser(float a, float b) { return a < b ? a : b; }
float greater(float a, float b) { return a > b ? a : b; }

float movedToward(float from, float to, float most) { return lesser(greater(to, from - most), from + most); }

/// The power that flight takes: that of gaining height and speed, and that of staying up with little airspeed.
/// It may lie outside the range of an exertion's effort.
float effortOf(Vec3 velocity, float speed, float gain, float topSpeed, float levelEffort) {
    // Both are shares of its weight: the sine of its climb, and its acceleration along its way.
    const float thrust = velocity.y / greater(speed, 1e-3F) + gain / earthGravity;
    const float slowness = 1 - speed / greater(0.4F * topSpeed, 1e-3F);
    return greater(levelEffort + 1.2F * thrust, 3 * slowness);
}

/// A swimmer's tail follows each kick, and its body the curve of its track.
void followStroke(const Batch& batch, std::size_t member, float speed, float gain, Exertion& exertion) {
    constexpr float seconds = 0.07F;
    constexpr float tightestCurve = 3;  // The radius, in the body's own radii, at which it is bent most.
    const float easing = batch.dt / (seconds + batch.dt);
    const float turn = glm::dot(glm::cross(batch.heading(member), batch.now(Members::Heading)[member]),
                                batch.now(Members::Up)[member]);
    const float pace = greater(speed, 0.2F * batch.limits->cruiseSpeed[member]) + 1e-6F;
    const float bend = turn / (pace * batch.dt) * tightestCurve * batch.limits->radius[member];
    exertion.bend += (lesser(greater(bend, -1), 1) - exertion.bend) * easing;
    exertion.effort += (lesser(greater(0.6F + 0.5F * gain / pace, 0), 1) - exertion.effort) * easing;
}

}  // namespace

void advanceExertion(const Batch& batch, Column<Exertion> column) {
    constexpr float longest = 65536;
    // The least time in which each goes from one end of its range to the other.
    constexpr float foldSeconds = 0.4F;
    constexpr float unfoldSeconds = 0.15F;
    constexpr float effortSeconds = 2;
    constexpr float flareSeconds = 0.9F;
    // From a walk it comes to a stand in about a fifth of a second.
    constexpr float radiiPerSecondSquared = 12;
    const float dt = batch.dt;
    // At these two ends it beats always, and never.
    const std::optional<Flight>& flight = batch.parameters->flight;
    const float levelEffort = flight ? glm::mix(0.5F, 0.F, flight->gliding) : Exertion::levelEffort;
    const auto perches = batch.plan->columns.perch;
    const ConstVectors velocities = std::as_const(batch.flock->now)[Members::Velocity].from(batch.first);
    const ConstVectors earlier = batch.before(Members::Velocity);
    BatchColumn<float> speeds;
    BatchColumn<float> gains;
    BatchColumn<float> efforts;
    BatchColumn<float> paces;  // In radii a second.
    const float* usualSpeeds = (batch.plan->isAnimal() ? batch.limits->cruiseSpeed : batch.limits->maxSpeed).data();
    vectorized(
        batch.simd, batch.count,
        [&, velocities, earlier, dt, levelEffort, usualSpeeds, radii = batch.limits->radius.data()](std::size_t i) {
            speeds[i] = glm::length(velocities[i]);
            gains[i] = (speeds[i] - glm::length(earlier[i])) / dt;
            efforts[i] = effortOf(velocities[i], speeds[i], gains[i], usualSpeeds[i], levelEffort);
            paces[i] = lesser(speeds[i] / greater(radii[i], 1e-6F), 1e4F);
        });
    const float step = dt / effortSeconds;
    const bool swims = batch.parameters->swimming.has_value();
    const std::span<Exertion> all = batch.flock->now[column].subspan(batch.first, batch.count);
    for (std::size_t member = 0; member < batch.count; ++member) {
        Exertion& exertion = all[member];
        const Perch::Move move = perches ? batch.attribute(*perches, member).move : Perch::Move::None;
        const float radii = paces[member];
        // One that is born on the move has its gait at once.
        const bool isNew = exertion.distance == 0 && earlier[member] != Vec3(0);
        const float most = (radiiPerSecondSquared + 4 * exertion.speed) * dt;
        exertion.speed = isNew ? radii : movedToward(exertion.speed, radii, most);
        exertion.distance += radii * dt;
        if (exertion.distance > longest) exertion.distance -= longest;
        if (swims) {
            followStroke(batch, member, speeds[member], gains[member], exertion);
        } else if (move == Perch::Move::None) {
            exertion.effort =
                lesser(greater(efforts[member], greater(exertion.effort - step, 0)), lesser(exertion.effort + step, 1));
        } else {
            exertion.effort = movedToward(exertion.effort, 1, dt / flareSeconds);
        }
        if (!perches && exertion.rest == 0) continue;
        exertion.rest = move == Perch::Move::Sit ? movedToward(exertion.rest, 1, dt / foldSeconds)
                                                 : movedToward(exertion.rest, 0, dt / unfoldSeconds);
    }
}

}  // namespace covey
