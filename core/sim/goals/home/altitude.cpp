// Altitude: a damped spring to a height above the ground. Among obstacles each member sounds the ground under it and
// ahead of it a few times a second, in turn, and goes by the higher of the two.

#include "core/sim/collision/ground.h"
#include "core/sim/compile/linker.h"
#include "core/sim/goals/home/home_fields.h"
#include "core/sim/simd/vectorized.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

constexpr float secondsBetweenSoundings = 0.25F;
constexpr float lookAheadSeconds = 1.5F;
/// At a weight of 1 the spring is critically damped, with this time constant in seconds.
constexpr float springSeconds = 1;

/// From -1 to 1: three crossing waves that travel slowly. Their lengths go with their height, which keeps their slope.
class Undulation {
public:
    Undulation(const Batch& batch, Random random) {
        const glm::dvec3 turns =
            glm::dvec3(1 / 23.0, 1 / 17.0, 1 / 31.0) * (double(batch.tick) * batch.dt) + glm::dvec3(random.inCube());
        turns_ = turns - glm::floor(turns);
    }

    float at(Vec3 point, float height) const {
        constexpr Vec3 alongX(1 / 5.F, -0.5F / 7, -0.5F / 9);
        constexpr Vec3 alongZ(0, 0.87F / 7, -0.87F / 9);
        return glm::dot(waves(turns_ + (alongX * point.x + alongZ * point.z) / glm::max(height, 0.01F)),
                        Vec3(0.26F, 0.33F, 0.41F));
    }

private:
    Vec3 turns_{0};  ///< Where each wave is in time, from 0 to 1.
};

/// The height of the ground under a member.
struct Sounding {
    PackedOptional<float> latest;
    float eased = 0;  ///< It follows the latest, so that a cliff's edge is no jolt.

    void listParts(auto& part) {
        part("latest", latest);
        part("eased", eased);
    }
};

/// Of the first surface straight below a point, or else 0.
float groundUnder(const Batch& batch, std::size_t member, Vec3 point, std::vector<const PlacedObstacle*>& near) {
    batch.context->solids().findNear(Aabb::around(point - worldUp * deepestDrop, point), batch.plan->entity, near);
    const float height = Ground::under(near, point).height;
    const std::optional<Column<bool>> isAbove = batch.plan->columns.isAboveGround;
    return isAbove && batch.attribute(*isAbove, member) ? std::max(height, 0.F) : height;
}

/// It looks ahead from a point that it could climb to, so it sees a hill in time, and is not drawn up through a roof.
float soundGround(const Batch& batch, std::size_t member) {
    static thread_local std::vector<const PlacedObstacle*> near;
    const Vec3 position = batch.position(member);
    const Vec3 ahead = across(batch.velocity(member), worldUp) * lookAheadSeconds;
    const Vec3 climb = ahead + worldUp * glm::length(ahead);
    batch.context->solids().findNear(Aabb::around(position, position + climb), batch.plan->entity, near);
    const float clear = 0.98F * sweepAll(near, position, climb).value_or(Solid::Hit{1, {}}).share;
    return std::max(groundUnder(batch, member, position, near),
                    groundUnder(batch, member, position + climb * clear, near));
}

/// The vertical speed that each member wants, for the height that it is to have but for the waves.
BatchColumn<float> climbsTo(const Batch& batch, const BatchColumn<float>& heights, Undulation undulation) {
    const BatchColumn<float> waveHeights = batch.valuesOf(&Altitude::undulation);
    const BatchColumn<float> leeways = batch.valuesOf(&Altitude::leeway);
    const ConstVectors positions = batch.before(Members::Position);
    const ConstVectors velocities = batch.before(Members::Velocity);
    BatchColumn<float> climbs;
    vectorized(batch.simd, batch.count,
               [&, positions, velocities, undulation, topSpeeds = batch.limits->maxSpeed.data()](std::size_t i) {
                   // It goes by where it will be when the spring has had its effect.
                   const float wave = undulation.at(positions[i] + velocities[i] * springSeconds, waveHeights[i]);
                   const float error = heights[i] - positions.y[i] + waveHeights[i] * wave;
                   const float excess = error - glm::clamp(error, -leeways[i], leeways[i]);
                   // It climbs and dives at half of its top speed at most.
                   const float fastest = topSpeeds[i] / 2;
                   climbs[i] = glm::clamp(excess / (2 * springSeconds), -fastest, fastest);
               });
    return climbs;
}

class AltitudeGoal : public Goal {
public:
    explicit AltitudeGoal(Linker& linker) : random_(linker.random("undulation")) {
        if (!linker.plan().obstacles.empty()) sounding_ = linker.column<Sounding>("sounding");
    }

    void onInactive(const Batch& batch) const override {
        for (std::size_t member = 0; sounding_ && member < batch.count; ++member)
            if (batch.weights[member] == 0) batch.attribute(*sounding_, member).latest = {};
    }

    void push(const Batch& batch, BatchVectors& push) const override {
        const auto period = std::uint32_t(batch.context->plan().ticksIn(secondsBetweenSoundings));
        BatchColumn<float> targets = batch.valuesOf(&Altitude::height);
        for (std::size_t member = 0; sounding_ && member < batch.count; ++member)
            if (batch.weights[member] != 0) targets[member] += groundOf(batch, member, period);
        const BatchColumn<float> climbs = climbsTo(batch, targets, Undulation(batch, random_));
        if (batch.plan->blend == Blend::Direction) {
            pushEach(batch, push, [&](std::size_t member) {
                return unitOr(across(batch.heading(member), worldUp), modelFront) *
                           glm::length(batch.velocity(member)) +
                       worldUp * climbs[member];
            });
            return;
        }
        vectorized(
            batch.simd, batch.count,
            [pushes = push.view(), climbs = climbs.data(), responder = Responder(batch),
             rises = batch.before(Members::Velocity).y, most = batch.limits->maxAcceleration.data()](std::size_t i) {
                const float wanted = (climbs[i] - rises[i]) / responder.time(i, springSeconds / 2);
                pushes.set(i, worldUp * glm::clamp(wanted, -most[i], most[i]));
            });
        dropWeightless(batch, push);
    }

    void drawGuide(const Guide& guide) const override {
        const float ground = sounding_ ? guide.flock->now[*sounding_][guide.slot].eased : 0;
        const Vec3 foot(guide.pose.origin.x, ground, guide.pose.origin.z);
        const Vec3 top = foot + worldUp * guide.fields<Altitude>().height;
        guide.debugLines->pen(LineStyle::Faint).line(foot, top);
        guide.debugLines->pen(LineStyle::Volume).handle(top);
    }

    bool hasDestination() const override { return false; }

private:
    float groundOf(const Batch& batch, std::size_t member, std::uint32_t period) const {
        Sounding& own = batch.attribute(known(sounding_), member);
        if (!own.latest) {
            own.eased = soundGround(batch, member);
            own.latest = own.eased;
        } else if ((std::uint32_t(batch.tick) + batch.index(member)) % period == 0) {
            own.latest = soundGround(batch, member);
        }
        own.eased += (*own.latest - own.eased) * (batch.dt / (secondsBetweenSoundings + batch.dt));
        return own.eased;
    }

    Random random_;
    std::optional<Column<Sounding>> sounding_;
};

}  // namespace

std::unique_ptr<Goal> Altitude::compile(Linker& linker) {
    if (linker.entity()->agent.value_or(Agent{}).plane == Plane::Xz) return nullptr;
    return std::make_unique<AltitudeGoal>(linker);
}

}  // namespace covey
