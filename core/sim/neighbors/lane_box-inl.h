// The first step of a search for neighbors. The agents of a register lie close together, so one box round them all
// rules out most candidates, a whole register of those at a time.
#if defined(COVEY_SIM_NEIGHBORS_LANE_BOX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef COVEY_SIM_NEIGHBORS_LANE_BOX_INL_H
#undef COVEY_SIM_NEIGHBORS_LANE_BOX_INL_H
#else
#define COVEY_SIM_NEIGHBORS_LANE_BOX_INL_H
#endif

#include "core/sim/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {

/// Rounding cannot make it miss one: it measures as the agents do, and no part of its distance is longer than theirs.
class LaneBox {
public:
    /// Round the positions in some lanes. `reachSquared` is the same in all.
    HWY_INLINE LaneBox(const Lanes3& positions, Mask which, Floats reachSquared) : reachSquared_(reachSquared) {
        const Lanes3 lows = select(which, positions, splat(Vec3(everywhere)));
        const Lanes3 highs = select(which, positions, splat(Vec3(-everywhere)));
        const FloatTag tag;
        low_ = {hn::MinOfLanes(tag, lows.x), hn::MinOfLanes(tag, lows.y), hn::MinOfLanes(tag, lows.z)};
        high_ = {hn::MaxOfLanes(tag, highs.x), hn::MaxOfLanes(tag, highs.y), hn::MaxOfLanes(tag, highs.z)};
    }

    HWY_INLINE Mask reaches(const Lanes3& point) const {
        if constexpr (lanes == 1) return dot(point - low_, point - low_) <= reachSquared_;
        const Lanes3 gap = point - Lanes3{clamped(point.x, low_.x, high_.x), clamped(point.y, low_.y, high_.y),
                                          clamped(point.z, low_.z, high_.z)};
        return dot(gap, gap) <= reachSquared_;
    }
    HWY_INLINE Mask reaches(const Lanes3& low, const Lanes3& high) const {
        const auto gapAlong = [](Floats otherLow, Floats otherHigh, Floats ownLow, Floats ownHigh) HWY_ATTR {
            return greater(greater(otherLow - ownHigh, ownLow - otherHigh), splat(0.F));
        };
        const Lanes3 gap{gapAlong(low.x, high.x, low_.x, high_.x), gapAlong(low.y, high.y, low_.y, high_.y),
                         gapAlong(low.z, high.z, low_.z, high_.z)};
        return dot(gap, gap) <= reachSquared_;
    }

private:
    Lanes3 low_;
    Lanes3 high_;
    Floats reachSquared_;
};

/// A bit for each lane.
HWY_INLINE std::uint32_t lanesOf(Mask mask) {
#if HWY_TARGET == HWY_WASM
    return wasm_i32x4_bitmask(mask.raw);
#else
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), mask, bytes.data());
    return bytes[0] + 256U * bytes[1];
#endif
}

/// For each four bits: which are set, in order, and then how many.
inline constexpr auto setBitsOfFour = [] {
    std::array<std::array<std::uint32_t, 8>, 16> table{};
    for (std::uint32_t bits = 0; bits < table.size(); ++bits)
        for (std::uint32_t bit = 0; bit < 4; ++bit)
            if (((bits >> bit) & 1U) != 0) table[bits][table[bits][4]++] = bit;
    return table;
}();

/// Adds `first` plus the lane's number to a list, for each lane of the mask, and returns the list's new end. There must
/// be room for a whole register.
HWY_INLINE std::uint32_t* appendWhere(Mask mask, std::uint32_t first, std::uint32_t* end) {
    if constexpr (HWY_TARGET == HWY_AVX3) {
        const hn::RebindToUnsigned<FloatTag> tag;
        hn::StoreU(hn::Compress(hn::Iota(tag, 0) + hn::Set(tag, first), hn::RebindMask(tag, mask)), tag, end);
        return end + hn::CountTrue(FloatTag(), mask);
    }
    // Elsewhere Highway 1.0 builds a table for each call of that.
    const hn::CappedTag<std::uint32_t, 4> tag;
    const std::uint32_t bits = lanesOf(mask);
    for (std::uint32_t lane = 0; lane < lanes; lane += 4) {
        const auto& set = setBitsOfFour[(bits >> lane) & 15U];
        hn::StoreU(hn::LoadU(tag, set.data()) + hn::Set(tag, first + lane), tag, end);
        end += set[4];
    }
    return end;
}

}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
