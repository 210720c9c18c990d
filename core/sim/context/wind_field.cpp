// The wind, as a function of place and time alone: a steady flow, plus three travelling waves for gusts. It keeps no
// state between ticks, so agents, particles and cloth all feel the same air, after a seek too.

#include "core/sim/context/wind_field.h"

#include "core/sim/world/world_state.h"

namespace covey {
namespace {

/// A gust is a long swell, a shorter one, and a ripple that makes cloth flutter. These are their rates.
constexpr Vec3 gustRates{1, 2.31F, 5.87F};

}  // namespace

void WindField::survey(const WorldState& world) {
    winds_.clear();
    for (const auto& [index, volume, path, route] : world.plan->winds) {
        const ResolvedEntity& entity = world.entity(index);
        const std::optional<Wind>& wind = entity->wind;
        if (!wind || !world.isPresent(entity.attachment)) continue;
        const Vec3 along = unitOr(world.place(entity.attachment, &Flock::before).vector(wind->direction), Vec3(0));
        if (along == Vec3(0) || wind->speed == 0) continue;
        const glm::dvec3 turns = glm::dvec3(gustRates) * (world.time() / wind->gustSeconds);
        Blowing blowing{AffineTransform::facing({}, along, anyPerpendicular(along)), wind->speed, wind->gusts,
                        1 / wind->gustSize, turns - glm::floor(turns)};
        if (volume) {
            const ResolvedEntity& zone = world.entity(*volume);
            blowing.within =
                Solid::placed(zone->volume.value_or(Volume{}), world.place(zone.attachment, &Flock::before));
            if (!blowing.within || !world.isPresent(zone.attachment)) continue;
        }
        winds_.push_back(blowing);
    }
}

Vec3 WindField::velocityAt(Vec3 point) const {
    Vec3 sum(0);
    for (const auto& [axes, speed, gusts, gustsPerMeter, turns, within] : winds_) {
        if (within && !within->contains(point)) continue;
        Vec3 local = modelFront;
        if (gusts > 0) {
            // The waves travel downwind, and lean so that no two places across the wind gust as one.
            const Vec3 place =
                Vec3(glm::dot(point, axes.x), glm::dot(point, axes.y), glm::dot(point, axes.z)) * gustsPerMeter;
            const Vec3 wave =
                waves(turns - gustRates * place.z + Vec3(0.3F * place.x, -0.9F * place.x, 2.1F * place.y));
            local +=
                Vec3(0.3F * wave.y + 0.6F * wave.z, 0.15F * wave.y * wave.x, 0.65F * wave.x + 0.35F * wave.y) * gusts;
        }
        sum += axes.vector(local) * speed;
    }
    return sum;
}

}  // namespace covey
