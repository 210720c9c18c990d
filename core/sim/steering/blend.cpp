// Adds each goal's weighted push to the steering. The priority blend is the prioritized acceleration allocation of
// Reynolds (1987): each goal in turn gets only what is left of the acceleration.

#include "core/sim/steering/blend.h"

#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/steering/blend.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

[[maybe_unused]] void blendBatch(const Batch& batch, const BatchVectors& push, Steering& steering) {
    const Agent& agent = batch.parameters->agent;
    const Blend blend = batch.plan->blend;
    const Lanes3 axes = splat(agent.freeAxes());
    const Floats mass = splat(blend == Blend::Direction ? 1 : agent.mass);
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Lanes3 free = load(push.view(), i) * axes;
        Lanes3 added =
            (blend == Blend::Direction ? unitOr(free, splat(Vec3(0))) : free) * (load(batch.weights + i) / mass);
        if (blend == Blend::Priority) {
            const Floats spent = load(&steering.spent[i]);
            added = cutTo(added, greater(load(&batch.limits->maxAcceleration[i]) - spent, splat(0.F)));
            store(spent + length(added), &steering.spent[i]);
        }
        store(load(steering.sum.view(), i) + added, steering.sum.view(), i);
    }
}

[[maybe_unused]] void noteEvasionOfBatch(const Batch& batch, const BatchVectors& push, Steering& steering) {
    for (std::size_t i = 0; i < batch.count; i += lanes) {
        const Floats size = length(load(push.view(), i));
        const Floats full = batch.plan->blend == Blend::Direction
                                ? size
                                : load(&batch.limits->maxAcceleration[i]) * splat(batch.parameters->agent.mass);
        store(
            greater(size * hn::Abs(load(batch.weights + i)) / greater(full, splat(1e-6F)), load(&steering.evasion[i])),
            &steering.evasion[i]);
    }
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void Steering::clear(const Batch& batch) {
    for (BatchColumn<float>* column : {&sum.x, &sum.y, &sum.z, &spent, &evasion})
        std::fill_n(column->begin(), batch.count + maxLanes, 0.F);
}

void blendIn(const Batch& batch, const BatchVectors& push, Steering& steering) {
    COVEY_KERNEL(blendBatch, batch.simd)(batch, push, steering);
}

void overrule(const Batch& batch, std::size_t member, Vec3 push, float share, Steering& steering) {
    Vec3 others = cutTo(steering.sum.view()[member], batch.limits->maxAcceleration[member]);
    if (batch.plan->blend == Blend::Direction) {
        others = steering.sum.view()[member];
        push = unitOr(push, Vec3(0));
    }
    steering.sum.view().set(member, glm::mix(others, push * batch.parameters->agent.freeAxes(), share));
}

void noteEvasion(const Batch& batch, const BatchVectors& push, Steering& steering) {
    COVEY_KERNEL(noteEvasionOfBatch, batch.simd)(batch, push, steering);
}

}  // namespace covey
#endif
