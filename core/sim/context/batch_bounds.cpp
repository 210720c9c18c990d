#include "core/sim/context/batch_bounds.h"

#include "core/sim/simd/dispatch.h"
#include "core/sim/world/obstacle_set.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/context/batch_bounds.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

[[maybe_unused]] Aabb boxOfBatch(ConstVectors vectors, std::size_t count) {
    const Lanes3 first = splat(vectors[0]);
    Lanes3 low = first;
    Lanes3 high = first;
    for (std::size_t i = 0; i < count; i += lanes) {
        const Lanes3 some = select(firstLanes(count - i), load(vectors, i), first);
        low = {lesser(some.x, low.x), lesser(some.y, low.y), lesser(some.z, low.z)};
        high = {greater(some.x, high.x), greater(some.y, high.y), greater(some.z, high.z)};
    }
    const auto least = [](Floats all) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(FloatTag(), all)); };
    const auto most = [](Floats all) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(FloatTag(), all)); };
    return {{least(low.x), least(low.y), least(low.z)}, {most(high.x), most(high.y), most(high.z)}};
}

[[maybe_unused]] void leewayOfBatch(const Batch& batch, std::span<const PlacedObstacle* const> obstacles,
                                    BatchColumn<float>& leeway) {
    const ConstVectors positions = batch.before(Members::Position);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 at = load(positions, i);
        Floats least = splat(everywhere);
        for (const PlacedObstacle* obstacle : obstacles) {
            const Lanes3 below = splat(obstacle->bounds.low) - at;
            const Lanes3 above = at - splat(obstacle->bounds.high);
            least = lesser(least, greater(greater(greater(below.x, above.x), greater(below.y, above.y)),
                                          greater(below.z, above.z)));
        }
        store(least, &leeway[i]);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

Aabb boxAround(const Batch& batch, ConstVectors vectors) {
    return COVEY_KERNEL(boxOfBatch, batch.simd)(vectors, batch.count);
}

void findLeeway(const Batch& batch, std::span<const PlacedObstacle* const> obstacles, BatchColumn<float>& leeway) {
    COVEY_KERNEL(leewayOfBatch, batch.simd)(batch, obstacles, leeway);
}

}  // namespace covey
#endif
