// Vectors with an agent in each SIMD lane. Highway includes this once for each target, hence the guard.
// Only operations that round the same on every target are used: no fused multiply-add and no approximation.
#if defined(COVEY_SIM_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef COVEY_SIM_SIMD_LANES_INL_H
#undef COVEY_SIM_SIMD_LANES_INL_H
#else
#define COVEY_SIM_SIMD_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "core/sim/members/members.h"

HWY_BEFORE_NAMESPACE();
namespace covey::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Ints = hn::Vec<IntTag>;
inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag());
static_assert(lanes <= maxLanes);

struct Lanes3 {
    Floats x;
    Floats y;
    Floats z;
};

// Between 0 and -0, and with a NaN, each processor's own instruction chooses differently. These choose as x86 does.
template <class Vector>
HWY_INLINE Vector lesser(Vector a, Vector b) {
    if constexpr (HWY_ARCH_X86) return hn::Min(a, b);
    return hn::IfThenElse(a < b, a, b);
}
template <class Vector>
HWY_INLINE Vector greater(Vector a, Vector b) {
    if constexpr (HWY_ARCH_X86) return hn::Max(a, b);
    return hn::IfThenElse(b < a, a, b);
}

HWY_INLINE Floats splat(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Lanes3 splat(Vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE Lanes3 load(ConstVectors from, std::size_t slot) {
    return {load(from.x + slot), load(from.y + slot), load(from.z + slot)};
}

/// One vector, in every lane.
HWY_INLINE Lanes3 splat(ConstVectors from, std::size_t slot) {
    return {splat(from.x[slot]), splat(from.y[slot]), splat(from.z[slot])};
}

/// Reads at most `room` lanes. The others are zero.
HWY_INLINE Floats load(const float* from, std::size_t room) {
    if (room >= lanes) return load(from);
    std::array<float, lanes> all{};
    std::copy_n(from, room, all.begin());
    return load(all.data());
}

/// Writes at most `room` lanes.
HWY_INLINE void store(Floats value, float* to, std::size_t room = lanes) {
    if (room >= lanes) {
        hn::StoreU(value, FloatTag(), to);
        return;
    }
    std::array<float, lanes> all{};
    hn::StoreU(value, FloatTag(), all.data());
    std::copy_n(all.begin(), room, to);
}

HWY_INLINE void store(const Lanes3& v, Vectors<float> to, std::size_t slot, std::size_t room = lanes) {
    store(v.x, to.x + slot, room);
    store(v.y, to.y + slot, room);
    store(v.z, to.z + slot, room);
}

HWY_INLINE Lanes3 operator+(const Lanes3& a, const Lanes3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Lanes3 operator-(const Lanes3& a, const Lanes3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Lanes3 operator*(const Lanes3& a, const Lanes3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Lanes3 operator*(const Lanes3& v, Floats by) { return {v.x * by, v.y * by, v.z * by}; }
HWY_INLINE Floats dot(const Lanes3& a, const Lanes3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Floats length(const Lanes3& v) { return hn::Sqrt(dot(v, v)); }

HWY_INLINE Lanes3 cross(const Lanes3& a, const Lanes3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Lanes3 select(Mask mask, const Lanes3& yes, const Lanes3& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Lanes3 onlyWhere(Mask mask, const Lanes3& v) {
    return {hn::IfThenElseZero(mask, v.x), hn::IfThenElseZero(mask, v.y), hn::IfThenElseZero(mask, v.z)};
}

/// The same bits each way, if `term` is finite. Where an addition can take a mask, the first is one instruction. So is
/// the second, for many with one mask, and its product is exact.
HWY_INLINE Floats plusWhere(Mask mask, Floats sum, Floats term) {
    if constexpr (HWY_TARGET == HWY_AVX3) return hn::IfThenElse(mask, sum + term, sum);
    if constexpr (HWY_TARGET == HWY_AVX2) return hn::MulAdd(term, hn::IfThenElseZero(mask, splat(1.F)), sum);
    return sum + hn::IfThenElseZero(mask, term);
}

HWY_INLINE Lanes3 plusWhere(Mask mask, const Lanes3& sum, const Lanes3& added) {
    return {plusWhere(mask, sum.x, added.x), plusWhere(mask, sum.y, added.y), plusWhere(mask, sum.z, added.z)};
}

HWY_INLINE Mask firstLanes(std::size_t count) { return hn::FirstN(FloatTag(), std::min(count, lanes)); }

/// A count for each lane.
class Counter {
public:
    HWY_INLINE Counter() : counts_(hn::Zero(IntTag())) {}
    HWY_INLINE void addWhere(Mask mask) {
        const auto where = hn::RebindMask(IntTag(), mask);
        if constexpr (HWY_TARGET == HWY_AVX3)
            counts_ = hn::IfThenElse(where, counts_ + hn::Set(IntTag(), 1), counts_);
        else
            counts_ = counts_ - hn::VecFromMask(IntTag(), where);
    }
    HWY_INLINE Floats total() const { return hn::ConvertTo(FloatTag(), counts_); }

private:
    Ints counts_;
};

HWY_INLINE Floats clamped(Floats value, Floats least, Floats most) { return lesser(greater(value, least), most); }

/// 1 / `size`, and finite if that is zero.
HWY_INLINE Floats inverse(Floats size) { return splat(1.F) / greater(size, splat(1e-10F)); }

HWY_INLINE Lanes3 unitOr(const Lanes3& v, const Lanes3& fallback) {
    const Floats squared = dot(v, v);
    return select(squared > splat(negligibleSquared), v * inverse(hn::Sqrt(squared)), fallback);
}

HWY_INLINE Lanes3 cutTo(const Lanes3& v, Floats limit) {
    const Floats size = length(v);
    return select(size > limit, v * (limit * inverse(size)), v);
}

HWY_INLINE Lanes3 across(const Lanes3& v, const Lanes3& axis) { return v - axis * dot(v, axis); }

/// Zeroes what is dying away, before it becomes denormal and slow.
HWY_INLINE Lanes3 settled(const Lanes3& v) {
    const Floats least = splat(1e-12F);
    return {hn::IfThenZeroElse(hn::Abs(v.x) < least, v.x), hn::IfThenZeroElse(hn::Abs(v.y) < least, v.y),
            hn::IfThenZeroElse(hn::Abs(v.z) < least, v.z)};
}

}  // namespace covey::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
