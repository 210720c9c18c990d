#include "core/sim/particles/launch.h"

#include <algorithm>

#include "core/base/math/trig.h"

namespace covey {
namespace {

/// From the unit vector `from` toward `side`, which is square to it.
Vec3 tilted(Vec3 from, Vec3 side, float degrees) {
    const SinCos turn = sinCosDegrees(degrees);
    return from * turn.cos + side * turn.sin;
}

Vec3 aroundAxis(Vec3 local, Vec3 axis) {
    return AffineTransform::facing({}, axis, anyPerpendicular(axis)).vector(local);
}

Vec3 fanSide(const PlacedEmitter& placed, Vec3 middle) {
    return unitOr(glm::cross(placed.axis, middle), anyPerpendicular(middle));
}

Vec3 birthPlace(const PlacedEmitter& placed, Random& random) {
    const Emitter& emitter = *placed.emitter;
    if (emitter.shape == EmitterShape::Box) return random.inCube() * emitter.boxSize / 2.F;
    if (emitter.shape == EmitterShape::Sphere) {
        // The greatest of three draws fills a ball evenly.
        const float distance = emitter.radius.at(std::max({random.unit(), random.unit(), random.unit()}));
        return random.direction() * distance;
    }
    if (emitter.shape == EmitterShape::Point) return Vec3(0);
    const float distance = emitter.radius.at(random.unit());
    const Vec3 middle = placed.middleOfArc();
    return tilted(middle, glm::cross(placed.axis, middle), emitter.arc * random.between(-0.5F, 0.5F)) * distance;
}

}  // namespace

Takeoff drawTakeoff(const PlacedEmitter& placed, Random& random) {
    const Emitter& emitter = *placed.emitter;
    if (emitter.shape == EmitterShape::Cone) {
        const float share = emitter.flat ? random.unit() : std::sqrt(random.unit());
        const Vec3 out = emitter.flat ? fanSide(placed, placed.direction) * (random.unit() < 0.5F ? -1.F : 1.F)
                                      : aroundAxis(random.direction({1, 1, 0}), placed.direction);
        return {out * emitter.radius.at(share), tilted(placed.direction, out, share * emitter.spread / 2)};
    }
    const Vec3 offset = birthPlace(placed, random);
    const Vec3 middle = emitter.outward ? unitOr(offset, placed.direction) : placed.direction;
    if (emitter.flat)
        return {offset, tilted(middle, fanSide(placed, middle), emitter.spread * random.between(-0.5F, 0.5F))};
    return {offset, aroundAxis(random.inCone(placed.cosHalfSpread), middle)};
}

}  // namespace covey
