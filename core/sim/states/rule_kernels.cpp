#include "core/sim/states/rule_kernels.h"

#include "core/scene/components/rules.h"
#include "core/sim/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/states/rule_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {
namespace {

// Debian's Highway has no doubles for WebAssembly. The plain loops then do it all.
#if HWY_HAVE_FLOAT64
constexpr hn::ScalableTag<double> doubles;
constexpr std::size_t doubleLanes = hn::MaxLanes(doubles);

HWY_INLINE auto withinUnit(hn::Vec<decltype(doubles)> number) {
    return lesser(greater(number, hn::Zero(doubles)), hn::Set(doubles, 1));
}
#endif

[[maybe_unused]] void lowerBatch(const TermBase ramp, std::span<const double> measures, std::span<double> truths) {
    std::size_t at = 0;
#if HWY_HAVE_FLOAT64
    for (; ramp.from != ramp.to && at + doubleLanes <= measures.size(); at += doubleLanes) {
        auto truth = withinUnit((hn::LoadU(doubles, &measures[at]) - hn::Set(doubles, ramp.from)) /
                                hn::Set(doubles, ramp.to - ramp.from));
        if (ramp.isNegated) truth = hn::Set(doubles, 1) - truth;
        hn::StoreU(lesser(hn::LoadU(doubles, &truths[at]), truth), doubles, &truths[at]);
    }
#endif
    for (; at < measures.size(); ++at) truths[at] = std::min(truths[at], ramp.truthOf(measures[at]));
}

[[maybe_unused]] void addBatch(std::span<const double> truths, double grade, std::span<double> facts) {
    std::size_t at = 0;
#if HWY_HAVE_FLOAT64
    for (; at + doubleLanes <= facts.size(); at += doubleLanes) {
        const auto added = hn::LoadU(doubles, &truths[at]) * hn::Set(doubles, grade);
        hn::StoreU(withinUnit(hn::LoadU(doubles, &facts[at]) + added), doubles, &facts[at]);
    }
#endif
    for (; at < facts.size(); ++at) facts[at] = std::clamp(facts[at] + truths[at] * grade, 0.0, 1.0);
}

[[maybe_unused]] void measureBatch(const Batch& batch, std::span<const QueryHit> targets, std::span<double> distances) {
    BatchColumn<float> nearest;
    for (std::size_t first = 0; first < batch.count; first += lanes) {
        const Lanes3 position = load(batch.before(Members::Position), first);
        Floats least = splat(everywhere);
        for (const QueryHit& target : targets) {
            const Lanes3 offset = splat(target.position) - position;
            least = lesser(least, dot(offset, offset));
        }
        store(hn::Sqrt(least), &nearest[first]);
    }
    std::copy_n(nearest.begin(), batch.count, distances.begin());
}

}  // namespace
}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace covey {

void lowerTruths(SimdLevel simd, const TermBase& ramp, std::span<const double> measures, std::span<double> truths) {
    COVEY_KERNEL(lowerBatch, simd)(ramp, measures, truths);
}

void addToFacts(SimdLevel simd, std::span<const double> truths, double grade, std::span<double> facts) {
    COVEY_KERNEL(addBatch, simd)(truths, grade, facts);
}

void measureDistances(const Batch& batch, std::span<const QueryHit> targets, std::span<double> distances) {
    COVEY_KERNEL(measureBatch, batch.simd)(batch, targets, distances);
}

}  // namespace covey
#endif
