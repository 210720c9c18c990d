// Each SIMD lane is a direction, and others come one by one, so every width gives the same bits.

#include "core/sim/steering/prospects.h"

#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/steering/prospects.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

/// It means to pass at this many times the distance at which they would touch.
constexpr float passingBerth = 1.25F;

[[maybe_unused]] void findProspectsOf(const ProspectQuery& query, const Fan& fan, Prospects& prospects) {
    const Floats zero = splat(0.F);
    const Floats one = splat(1.F);
    const Floats cruising = splat(query.cruising);
    const Floats perTimeGap = splat(1 / query.timeGap);
    const Floats perLookAhead = splat(1 / query.lookAhead);
    const float headway = query.cruising * query.timeGap;
    for (std::size_t at = 0; at < directionCount; at += lanes) {
        const Floats ahead = load(&fan.ahead[at]);
        const Floats aside = load(&fan.aside[at]);
        Floats speed = cruising;
        Floats politeSpeed = cruising;
        Floats risk = zero;
        for (const Passerby& other : query.others) {
            const float squared = glm::dot(other.offset, other.offset);
            if (squared < (other.reach + headway) * (other.reach + headway)) {
                const Floats along = splat(other.offset.x) * ahead + splat(other.offset.y) * aside;
                const Floats depth = splat(other.reach * other.reach - squared) + along * along;
                const Floats gap = greater(along - hn::Sqrt(greater(depth, zero)), zero);
                const Floats allowed = hn::IfThenElse(lesser(along, depth) > zero, gap * perTimeGap, cruising);
                politeSpeed = lesser(politeSpeed, allowed);
                speed = lesser(speed, greater(allowed, splat(query.pushes ? other.slowest : 0)));
            }
            // The closest approach, if both keep going.
            const Vec2 offset(other.offset.x, other.offset.y - other.shift);
            const float room = passingBerth * (other.reach + other.shift);
            const Floats x = ahead * cruising - splat(other.velocity.x);
            const Floats y = aside * cruising - splat(other.velocity.y);
            const Floats approach = splat(offset.x) * x + splat(offset.y) * y;
            const Floats seconds = approach / (x * x + y * y + splat(1e-12F));
            const Floats miss = splat(glm::dot(offset, offset)) - approach * seconds;
            const Floats closeness = greater(one - miss * splat(1 / (room * room)), zero);
            const Floats soonness = greater(one - seconds * perLookAhead, zero);
            risk = plusWhere(seconds > zero, risk, closeness * soonness * splat(other.weight));
        }
        store(speed, &prospects.speeds[at]);
        store(politeSpeed, &prospects.politeSpeeds[at]);
        store(risk, &prospects.risks[at]);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

const Fan& Fan::usual() {
    static const Fan fan = [] {
        constexpr ByDirection degrees{0, 5, -5, 11, -11, 18, -18, 27, -27, 38, -38, 52, -52, 66, -66, 78};
        Fan made;
        for (std::size_t at = 0; at < directionCount; ++at) {
            const SinCos turn = sinCosDegrees(degrees.at(at));
            made.ahead.at(at) = turn.cos;
            made.aside.at(at) = turn.sin;
        }
        return made;
    }();
    return fan;
}

void findProspects(const ProspectQuery& query, SimdLevel simd, Prospects& prospects) {
    COVEY_KERNEL(findProspectsOf, simd)(query, Fan::usual(), prospects);
}

}  // namespace covey
#endif
