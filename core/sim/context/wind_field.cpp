// The wind, as a function of place and time alone: a sum of flows, each with three travelling waves for gusts. It keeps
// no state between ticks, so agents, particles and cloth all feel the same air, after a seek too.

#include "core/sim/context/wind_field.h"

#include "core/sim/world/world_state.h"

namespace covey {
namespace {

/// A gust is a long swell, a shorter one, and a ripple that makes cloth flutter. These are their rates.
constexpr Vec3 gustRates{1, 2.31F, 5.87F};

float swellOf(Vec3 wave) { return 0.65F * wave.x + 0.35F * wave.y; }

}  // namespace

void WindField::survey(const WorldState& world) {
    steady_.clear();
    curved_.clear();
    pathsInUse_ = 0;
    for (const WindPlan& plan : world.plan->winds) {
        const ResolvedEntity& entity = world.entity(plan.entity);
        if (const std::optional<Wind>& wind = entity->wind; wind && world.isPresent(entity.attachment))
            add(world, plan, *wind);
    }
}

void WindField::add(const WorldState& world, const WindPlan& plan, const Wind& wind) {
    using enum WindFlow;
    const ResolvedEntity& entity = world.entity(plan.entity);
    const AffineTransform placement = world.place(entity.attachment, &Flock::before);
    const bool hasDirection = wind.flow == Steady || wind.flow == Vortex;
    const Vec3 along = hasDirection ? unitOr(placement.vector(wind.axis()), Vec3(0)) : modelFront;
    if (along == Vec3(0) || (wind.speed == 0 && wind.flow != Vortex)) return;
    const glm::dvec3 turns = glm::dvec3(gustRates) * (world.time() / wind.gustSeconds);
    Blowing blowing{AffineTransform::facing({}, along, anyPerpendicular(along)), wind.speed,
                    wind.flow == Turbulence ? 0 : wind.gusts, 1 / wind.gustSize, turns - glm::floor(turns)};
    if (plan.volume) {
        const ResolvedEntity& zone = world.entity(*plan.volume);
        blowing.within = Solid::placed(zone->volume.value_or(Volume{}), world.place(zone.attachment, &Flock::before));
        if (!blowing.within || !world.isPresent(zone.attachment)) return;
    }
    if (wind.flow == Steady) {
        steady_.push_back(blowing);
    } else if (wind.flow == Vortex) {
        curved_.emplace_back(blowing, VortexFlow(wind, placement.origin, along));
    } else if (wind.flow == Turbulence) {
        const Random random(world.plan->scene().settings.seed, entity.seedId, "turbulence");
        curved_.emplace_back(blowing, TurbulentFlow(wind, placement, random, world.time()));
    } else if (plan.path) {
        // The route is already placed, but for the member that it rides on.
        const Attachment carrier{world.entity(*plan.path).geometryAttachment().carrier, {}};
        const ArcLengthPath& route = *world.routes[plan.route];
        if (!world.isPresent(carrier) || route.length() == 0) return;
        if (pathsInUse_ == paths_.size()) paths_.emplace_back();
        paths_[pathsInUse_].assign(route, world.place(carrier, &Flock::before), wind.speed, world.plan->dt);
        curved_.emplace_back(blowing, pathsInUse_++);
    }
}

inline Vec3 WindField::Blowing::gustsAt(Vec3 point) const {
    // The waves travel downwind, and lean so that no two places across the wind gust as one.
    const Vec3 place = Vec3(glm::dot(point, axes.x), glm::dot(point, axes.y), glm::dot(point, axes.z)) * gustsPerMeter;
    return waves(turns - gustRates * place.z + Vec3(0.3F * place.x, -0.9F * place.x, 2.1F * place.y));
}

Vec3 WindField::steadyAt(Vec3 point) const {
    Vec3 sum(0);
    for (const Blowing& wind : steady_) {
        if (wind.within && !wind.within->contains(point)) continue;
        Vec3 local = modelFront;
        if (wind.gusts > 0) {
            const Vec3 wave = wind.gustsAt(point);
            local += Vec3(0.3F * wave.y + 0.6F * wave.z, 0.15F * wave.y * wave.x, swellOf(wave)) * wind.gusts;
        }
        sum += wind.axes.vector(local) * wind.speed;
    }
    return sum;
}

AirSample WindField::at(Vec3 point) const {
    AirSample sum{steadyAt(point)};
    for (const auto& [wind, flow] : curved_) {
        if (wind.within && !wind.within->contains(point)) continue;
        AirSample air;
        if (const auto* vortex = std::get_if<VortexFlow>(&flow))
            air = vortex->at(point);
        else if (const auto* turbulence = std::get_if<TurbulentFlow>(&flow))
            air = turbulence->at(point);
        else
            air = paths_[std::get<std::size_t>(flow)].at(point);
        // Its gusts do not veer, so that its streamlines keep their shape.
        const float swell = wind.gusts > 0 && air.coupling > 0 ? 1 + swellOf(wind.gustsAt(point)) * wind.gusts : 1;
        sum.velocity += air.velocity * swell;
        sum.centripetal += air.centripetal * (swell * swell);
        sum.coupling += air.coupling;
    }
    return sum;
}

}  // namespace covey
