#include "core/sim/particles/launch.h"

#include <algorithm>
#include "core/base/trig.h"

namespace covey {
namespace {

/// From the unit vector `from` toward `side`, which is square to it.
Vec3 tilted(Vec3 from, Vec3 side, float degrees) {
    const SinCos turn = sinCosDegrees(degrees);
    return from * turn.cos + side * turn.sin;
}

Vec3 aroundAxis(Vec3 local, Vec3 axis) { return Placement::facing({}, axis, anyPerpendicular(axis)).vector(local); }

Vec3 fanSide(const EmitterPlan& plan, Vec3 middle) {
    return unitOr(glm::cross(plan.axis, middle), anyPerpendicular(middle));
}

Vec3 birthPlace(const EmitterPlan& plan, Random& random) {
    const Emitter& emitter = *plan.emitter;
    if (emitter.shape == EmitterShape::Box) return random.inCube() * emitter.boxSize / 2.F;
    if (emitter.shape == EmitterShape::Sphere) {
        // The greatest of three draws fills a ball evenly.
        const float distance = emitter.radius.at(std::max({random.unit(), random.unit(), random.unit()}));
        return random.direction() * distance;
    }
    if (emitter.shape == EmitterShape::Point) return Vec3(0);
    const float distance = emitter.radius.at(random.unit());
    const Vec3 middle = middleOfArc(plan);
    return tilted(middle, glm::cross(plan.axis, middle), emitter.arc * random.between(-0.5F, 0.5F)) * distance;
}

}  // namespace

Takeoff drawTakeoff(const EmitterPlan& plan, Random& random) {
    const Emitter& emitter = *plan.emitter;
    if (emitter.shape == EmitterShape::Cone) {
        const float share = emitter.flat ? random.unit() : std::sqrt(random.unit());
        const Vec3 out = emitter.flat ? fanSide(plan, plan.direction) * (random.unit() < 0.5F ? -1.F : 1.F)
                                      : aroundAxis(random.direction({1, 1, 0}), plan.direction);
        return {out * emitter.radius.at(share), tilted(plan.direction, out, share * emitter.spread / 2)};
    }
    const Vec3 offset = birthPlace(plan, random);
    const Vec3 middle = emitter.outward ? unitOr(offset, plan.direction) : plan.direction;
    if (emitter.flat)
        return {offset, tilted(middle, fanSide(plan, middle), emitter.spread * random.between(-0.5F, 0.5F))};
    return {offset, aroundAxis(random.inCone(plan.cosHalfSpread), middle)};
}

}  // namespace covey
