// Moves particles through a tick. Acceleration and drag are integrated in closed form, to the second order, so a flight
// barely depends on the tick rate. A particle never affects another, or an agent.

#include "core/sim/particles/particle_integrator.h"

#include <algorithm>
#include <numeric>

#include "core/base/math/trig.h"
#include "core/sim/members/compensation.h"
#include "core/sim/simd/vectorized.h"

namespace covey {
namespace {

/// No part depends on its own axis, so the field stirs particles without gathering them.
Vec3 eddies(Vec3 at, Vec3 drift) {
    const Vec3 first = waves(Vec3(at.y, at.z, at.x) * 0.5F + drift);
    const Vec3 second = waves(Vec3(at.z, at.x, at.y) * 0.81F + first * 0.2F - Vec3(drift.y, drift.z, drift.x));
    return (first + second) * 0.5F;
}

Vec3 driftAt(double time) {
    const auto turns = [&](double perSecond) { return float(time * perSecond - std::floor(time * perSecond)); };
    return {turns(0.13), turns(0.17), turns(0.23)};
}

/// A flight under a steady acceleration. It is exact without drag. With it the error is of the second order, and the
/// terminal speed is exact.
class Coasting {
public:
    Coasting(float drag, float seconds)
        : kept_(1 / (1 + drag * seconds + drag * seconds * (drag * seconds) / 2)),
          reach_(seconds * kept_ * (1 + drag * seconds / 2)),
          fall_(seconds * seconds / 2 * kept_ * (1 + drag * seconds)) {}

    Vec3 step(Vec3 velocity, Vec3 acceleration) const { return velocity * reach_ + acceleration * fall_; }
    Vec3 velocityAfter(Vec3 velocity, Vec3 acceleration) const { return velocity * kept_ + acceleration * reach_; }

private:
    float kept_;
    float reach_;
    float fall_;
};

/// Returns how many are alive after it.
std::size_t coastAll(std::span<ParticleBlock::Motion> motions, Coasting coasting, Vec3 acceleration, float seconds,
                     SimdLevel simd) {
    std::array<std::uint32_t, maxLanes> living{};
    vectorizedInRows(simd, motions.size(), [=, &living](std::size_t row, std::size_t i) {
        ParticleBlock::Motion& motion = motions[row];
        const Vec3 velocity = motion.velocities()[i];
        motion.positions().set(i, motion.positions()[i] + coasting.step(velocity, acceleration));
        motion.velocities().set(i, coasting.velocityAfter(velocity, acceleration));
        motion.age[i] += seconds;
        living[i] += motion.age[i] < motion.lifetime[i] ? 1 : 0;
    });
    return std::reduce(living.begin(), living.end());
}

void moveBy(Particle& particle, Vec3 step, Vec3* remainder) {
    particle.position = remainder ? compensatedSum(particle.position, step, *remainder) : particle.position + step;
}

}  // namespace

ParticleIntegrator::ParticleIntegrator(const PlacedEmitter& placed, double tickRate, const SolidsInPlace& solids,
                                       bool hasGround, const WindField& windField, std::optional<EntityIndex> carrier,
                                       double time)
    : placed_(placed),
      tickRate_(tickRate),
      emitter_(placed.emitter),
      windField_(windField.isStill() || emitter_->wind == 0 || emitter_->space != ParticleSpace::World ? nullptr
                                                                                                       : &windField),
      carrier_(carrier),
      acceleration_(emitter_->acceleration * placed.scale),
      drift_(driftAt(time)) {
    if (emitter_->collision == ParticleCollision::None || emitter_->space != ParticleSpace::World) return;
    hitsGround_ = hasGround;
    // Solids that were never surveyed have no list.
    if (solids.obstacles().written && solids.obstacles().count() > 0) obstacles_ = &solids.obstacles();
}

inline void ParticleIntegrator::coast(Particle& particle, Vec3 acceleration, float seconds, Vec3* remainder) const {
    const Coasting coasting(emitter_->drag, seconds);
    moveBy(particle, coasting.step(particle.velocity, acceleration), remainder);
    particle.velocity = coasting.velocityAfter(particle.velocity, acceleration);
    particle.age += seconds;
}

Vec3 ParticleIntegrator::blowOn(const Particle& particle) const {
    // Within about half a second it takes up the wind's speed along the wind, and its drag is against the moving air.
    const auto catchUp = float(std::min(2.0, tickRate_ / 2));
    const auto alongWind = [&](Vec3 wind) {
        const float lag = 1 - glm::dot(particle.velocity, wind) / std::max(lengthSquared(wind), 1e-12F);
        return wind * (emitter_->drag + catchUp * std::clamp(lag, 0.F, 2.F));
    };
    const float share = emitter_->wind;
    if (!windField_->curves()) return alongWind(windField_->velocityAt(particle.position) * share);

    // That alone would fling it out of a bend. It also feels the pressure that turns the air, and a drag from all
    // sides.
    const AirSample air = windField_->at(particle.position);
    const Vec3 wind = air.velocity * share;
    const auto quickest = float(tickRate_ / 2);
    return alongWind(wind) + (wind - particle.velocity) * std::min(air.coupling * share, quickest) +
           cutTo(air.centripetal * (share * share), glm::length(wind) * quickest);
}

void ParticleIntegrator::advance(ParticleBlock& block, bool hasRemainders, float seconds, SimdLevel simd) const {
    if (placed_.isBallistic) block.orbitStates.clear();
    if (hasRemainders) block.remainders.resize(block.size(), Vec3(0));
    // Those that were ballistic until an edit turn about where they are.
    for (std::size_t at = block.orbitStates.size(); !placed_.isBallistic && at < block.size(); ++at)
        block.orbitStates.push_back({block[at].position, placed_.axis});

    if (placed_.isBallistic && !hasRemainders && !windField_) {
        block.noteLiving(coastAll(block.motions(), Coasting(emitter_->drag, seconds), acceleration_, seconds, simd));
        return;
    }
    OrbitState unused;
    for (std::size_t at = 0; at < block.size(); ++at) {
        if (!block.isAlive(at)) continue;
        Particle particle = block[at];
        fly(particle, placed_.isBallistic ? unused : block.orbitStates[at], seconds,
            hasRemainders ? &block.remainders[at] : nullptr);
        block.set(at, particle);
    }
    block.recount();
}

void ParticleIntegrator::fly(Particle& particle, OrbitState& orbitState, float seconds, Vec3* remainder) const {
    if (placed_.isBallistic) {
        coast(particle, accelerationOf(particle), seconds, remainder);
        return;
    }
    const Vec3 from = particle.position;
    const Vec3 owed = remainder ? *remainder : Vec3(0);
    coast(particle, accelerationOf(particle) + swirlAt(particle, orbitState) * placed_.scale, seconds, remainder);
    if (emitter_->converges || !emitter_->orbitSpeed.isZero()) orbit(particle, orbitState, seconds, remainder);
    if (obstacles_ || hitsGround_) hitObstacles(particle, from);
    const Vec3 moved = particle.position - from;
    orbitState.pace = seconds > 1e-5F ? (remainder ? moved + (*remainder - owed) : moved) / seconds : particle.velocity;
}

Vec3 ParticleIntegrator::swirlAt(const Particle& particle, const OrbitState& orbitState) const {
    Vec3 sum(0);
    if (!emitter_->radialAcceleration.isZero() || !emitter_->tangentialAcceleration.isZero()) {
        const Vec3 out = unitOr(particle.position - orbitState.center, Vec3(0));
        sum = out * emitter_->radialAcceleration.at(particle.share(Trait::Radial)) +
              unitOr(glm::cross(orbitState.axis, out), Vec3(0)) *
                  emitter_->tangentialAcceleration.at(particle.share(Trait::Tangential));
    }
    if (emitter_->turbulence > 0)
        sum += eddies(particle.position / std::max(emitter_->turbulenceSize * placed_.scale, 1e-6F), drift_) *
               emitter_->turbulence;
    return sum;
}

void ParticleIntegrator::orbit(Particle& particle, const OrbitState& orbitState, float seconds, Vec3* remainder) const {
    const SinCos turn = sinCosDegrees(emitter_->orbitSpeed.at(particle.share(Trait::Orbit)) * seconds);
    const Vec3 arm = across(particle.position - orbitState.center, orbitState.axis);
    Vec3 turned = arm * turn.cos + glm::cross(orbitState.axis, arm) * turn.sin;
    if (emitter_->converges) {
        const float end = emitter_->endRadius.at(particle.share(Trait::EndRadius)) * placed_.scale;
        const float left = std::max(particle.lifetime - particle.age, 0.F);
        const Vec3 out = unitOr(turned, anyPerpendicular(orbitState.axis));
        turned += (out * end - turned) * (seconds / std::max(seconds + left, 1e-9F));
    }
    moveBy(particle, turned - arm, remainder);
}

std::optional<ParticleIntegrator::Impact> ParticleIntegrator::firstImpact(Vec3 from, Vec3 move, bool mayCarry) const {
    std::optional<Impact> first;
    const PlacedObstacle* met = nullptr;
    const auto meet = [&](const PlacedObstacle& obstacle) {
        if (carrier_ && obstacle.carrier == carrier_) return;
        const Vec3 shift = obstacle.motion && mayCarry ? obstacle.motion->point(from) - from : Vec3(0);
        const std::optional<Solid::Hit> hit = obstacle.sweep(from + shift, move - shift);
        if (!hit || (first && std::pair(first->hit.share, met->rank()) < std::pair(hit->share, obstacle.rank())))
            return;
        first = {*hit, shift};
        met = &obstacle;
    };
    if (obstacles_) obstacles_->forEach(Aabb::around(from, from + move), meet);
    // The ground stops only what comes from above it.
    if (hitsGround_ && from.y > 0 && from.y + move.y <= 0 && (!first || from.y / -move.y < first->hit.share))
        first = {{from.y / -move.y, worldUp}, Vec3(0)};
    return first;
}

void ParticleIntegrator::hitObstacles(Particle& particle, Vec3 from) const {
    const float gap = 1e-4F + 2e-7F * glm::length(from);
    const bool isAboveGround = hitsGround_ && from.y > 0;
    Vec3 move = particle.position - from;
    // The second round slides or bounces on from the first hit, and stops at any other.
    for (int round = 0; round < 2; ++round) {
        const std::optional<Impact> impact = firstImpact(from, move, round == 0);
        if (!impact) {
            particle.position = from + move;
            return;
        }
        const auto& [hit, carried] = *impact;
        const Vec3 velocity = particle.velocity;
        rebound(particle, hit.normal, carried * float(tickRate_));
        from = from + carried + (move - carried) * hit.share + hit.normal * gap;
        // An obstacle does not press it through the ground.
        if (isAboveGround && from.y <= 0) from.y = gap;
        particle.position = from;
        move = (move - carried + (particle.velocity - velocity) / float(tickRate_)) * (1 - hit.share);
        move -= hit.normal * std::min(glm::dot(move, hit.normal), 0.F);
    }
}

void ParticleIntegrator::rebound(Particle& particle, Vec3 normal, Vec3 surfaceVelocity) const {
    if (emitter_->collision == ParticleCollision::Die) particle.age = particle.lifetime;
    const Vec3 relative = particle.velocity - surfaceVelocity;
    const float lost = std::max(-glm::dot(relative, normal), 0.F) * (1 + emitter_->bounce);
    particle.velocity += normal * lost - cutTo(across(relative, normal), emitter_->friction * lost);
}

}  // namespace covey
