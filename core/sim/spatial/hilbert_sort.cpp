// A point's key is how far along the curve its cell is, in a cube round all the points. Keys are sorted in two halves,
// the lower first. Many that share a cell, as when one has strayed far, are sorted again in a cube of their own.

#include "core/sim/spatial/hilbert_sort.h"

#include <algorithm>
#include <array>
#include <bit>

#include <glm/vec4.hpp>

#include "core/base/sort.h"
#include "core/base/workers.h"

namespace covey {
namespace {

/// So many in a cell are not worth sorting.
constexpr std::size_t mostInCell = 16;

/// How a cube's part of the curve is turned is one of 24 states: the corner at which it enters, and the axis along
/// which it leaves. Moves `state` to that of the octant, and returns which one along the curve that is (Hamilton,
/// "Compact Hilbert Indices", 2006).
std::uint32_t enterOctant(std::uint32_t& state, std::uint32_t octant) {
    const auto gray = [](std::uint32_t number) { return number ^ (number >> 1U); };
    const auto rotatedRight = [](std::uint32_t bits, std::uint32_t by) { return ((bits * 9) >> by) & 7U; };
    const std::uint32_t entry = state % 8;
    const std::uint32_t axis = state / 8;
    const std::uint32_t code = rotatedRight(octant ^ entry, axis + 1);
    const std::uint32_t rank = gray(code) ^ (code >> 2U);
    const std::uint32_t ownEntry = rank == 0 ? 0 : gray((rank - 1) & 6U);
    const std::uint32_t ownAxis = rank == 0 ? 0 : std::countr_one((rank - 1) | 1U);
    state = (axis + ownAxis + 1) % 3 * 8 + (entry ^ rotatedRight(ownEntry, 2 - axis));
    return rank;
}

/// Two levels in one step. An index is 64 × a state plus two bits each of z, y and x, and an entry is 64 × the next
/// state plus six bits of the key.
using HilbertSteps = std::array<std::uint16_t, std::size_t{24} * 64>;

const HilbertSteps& hilbertSteps() {
    static const HilbertSteps steps = [] {
        const auto lowBits = [](std::uint32_t zyx) { return (zyx & 1U) | ((zyx >> 1U) & 2U) | ((zyx >> 2U) & 4U); };
        HilbertSteps all{};
        for (std::uint32_t index = 0; index < all.size(); ++index) {
            std::uint32_t state = index / 64;
            const std::uint32_t high = enterOctant(state, lowBits(index >> 1U));
            const std::uint32_t low = enterOctant(state, lowBits(index));
            all[index] = std::uint16_t(state * 64 + high * 8 + low);
        }
        return all;
    }();
    return steps;
}

/// Of 30 bits, for a place whose coordinates are from 0 to 1023.
std::uint32_t hilbertKey(Vec3 place, const HilbertSteps& steps) {
    const auto cell = [](float along) { return std::uint32_t(std::int32_t(along)); };
    std::uint32_t key = 0;
    std::uint32_t step = 0;
#pragma GCC unroll 5
    for (std::uint32_t level = 5; level > 0; --level) {
        const auto twoBits = [&](float along) { return (cell(along) >> (2 * level - 2)) & 3U; };
        step = steps[(step & ~63U) + twoBits(place.x) + 4 * twoBits(place.y) + 16 * twoBits(place.z)];
        key = key * 64 + (step & 63U);
    }
    return key;
}

}  // namespace

Aabb boundsOf(std::span<const QueryHit> points) {
    // With a fourth number each, the compiler keeps them in one register.
    glm::vec4 low(points.front().position, 0);
    glm::vec4 high = low;
    for (const QueryHit& point : points) {
        low = glm::min(low, glm::vec4(point.position, 0));
        high = glm::max(high, glm::vec4(point.position, 0));
    }
    return {low, high};
}

void HilbertSort::sort(std::vector<QueryHit>& points, Workers& workers) {
    crowded_.clear();
    crowded_.reserve(points.size() / mostInCell);
    if (points.size() > mostInCell) crowded_.emplace_back(0, points.size());
    sorted_.resize(points.size());
    while (!crowded_.empty()) {
        const auto [first, count] = crowded_.back();
        crowded_.pop_back();
        const std::span range = std::span(points).subspan(first, count);
        if (!sortByKey(range, workers)) {
            // A search among ties skips what has only higher ids.
            sortRange(range, {}, &QueryHit::id);
            continue;
        }
        if (count == points.size())
            std::swap(points, sorted_);
        else
            std::copy_n(sorted_.begin(), count, range.begin());
        listCrowded(first, count);
    }
}

bool HilbertSort::sortByKey(std::span<const QueryHit> points, Workers& workers) {
    const std::size_t count = points.size();
    bounds_.resize((count - 1) / Workers::rangeSize + 1);
    workers.inRanges(count, [&](std::size_t first, std::size_t size) {
        bounds_[first / Workers::rangeSize] = boundsOf(points.subspan(first, size));
    });
    Aabb bounds = bounds_.front();
    for (const Aabb& part : bounds_) bounds = bounds.joined(part);
    const Vec3 sides = bounds.high - bounds.low;
    const float scale = 1023 / std::max({sides.x, sides.y, sides.z});
    const bool hasExtent = scale > 0 && scale < everywhere;
    if (!hasExtent) return false;

    // A few points get short keys, so that the tables of the sorts are no larger than they are.
    const std::uint32_t halfBits = std::min<std::uint32_t>(std::bit_width(count), 15);
    keys_.resize(count);
    halves_.resize(count);
    workers.inRanges(count, [&, low = bounds.low, scale, halfBits](std::size_t first, std::size_t size) {
        const HilbertSteps& steps = hilbertSteps();
        for (std::size_t at = first; at < first + size; ++at) {
            keys_[at] = hilbertKey((points[at].position - low) * scale, steps) >> (30 - 2 * halfBits);
            halves_[at] = keys_[at] & ((1U << halfBits) - 1);
        }
    });
    byLowHalf_.sort(halves_, halfBits, workers);
    const std::span<const std::uint32_t> byLow = byLowHalf_.order();
    workers.inRanges(count, [&, halfBits](std::size_t first, std::size_t size) {
        for (std::size_t at = first; at < first + size; ++at) halves_[at] = keys_[byLow[at]] >> halfBits;
    });
    byHighHalf_.sort(halves_, halfBits, workers);
    workers.inRanges(count, [&](std::size_t first, std::size_t size) {
        for (std::size_t at = first; at < first + size; ++at) {
            const std::uint32_t source = byLow[byHighHalf_.order()[at]];
            sorted_[at] = points[source];
            halves_[at] = keys_[source];
        }
    });
    return true;
}

void HilbertSort::listCrowded(std::size_t first, std::size_t count) {
    // Any run that is too long has two that are half that far apart, at these steps.
    constexpr std::size_t step = mostInCell / 2;
    for (std::size_t at = 0; at + step < count; at += step) {
        if (halves_[at] != halves_[at + step]) continue;
        std::size_t begin = at;
        std::size_t end = at;
        while (begin > 0 && halves_[begin - 1] == halves_[at]) --begin;
        while (end < count && halves_[end] == halves_[at]) ++end;
        if (end - begin > mostInCell && end - begin < count) crowded_.emplace_back(first + begin, end - begin);
        at = (end - 1) / step * step;
    }
}

}  // namespace covey
