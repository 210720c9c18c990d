// A bounding volume hierarchy over triangles, split at the median of the longest side. Rays meet triangles by the
// method of Möller and Trumbore (1997), with edges that overlap a little, so none slips between two neighbors.

#include "core/geometry/triangle_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <span>
#include <tuple>

#include "core/base/sort.h"

namespace covey {
namespace {

Vec3 nearestOnEdge(Vec3 from, Vec3 to, Vec3 point) {
    const Vec3 along = to - from;
    return from + along * std::clamp(glm::dot(point - from, along) / std::max(lengthSquared(along), 1e-30F), 0.F, 1.F);
}

/// The share of a move at which it enters a box, or 2 if its line never does.
class SlabTest {
public:
    SlabTest(Vec3 from, Vec3 move)
        : from_(from), pace_(1.F / glm::mix(move, Vec3(1e-30F), glm::lessThan(glm::abs(move), Vec3(1e-30F)))) {}

    float operator()(const Aabb& box) const {
        const Vec3 toLow = (box.low - from_) * pace_;
        const Vec3 toHigh = (box.high - from_) * pace_;
        const Vec3 in(std::min(toLow.x, toHigh.x), std::min(toLow.y, toHigh.y), std::min(toLow.z, toHigh.z));
        const Vec3 out(std::max(toLow.x, toHigh.x), std::max(toLow.y, toHigh.y), std::max(toLow.z, toHigh.z));
        const float enter = std::max(largestPart(in), 0.F);
        const float leave = glm::min(glm::min(out.x, out.y), out.z);
        return enter <= leave * 1.00001F ? enter : 2;
    }

private:
    Vec3 from_;
    Vec3 pace_;
};

}  // namespace

Vec3 Triangle::nearestTo(Vec3 point) const {
    const Vec3 up = normal();
    Vec3 best = point - up * (glm::dot(point - a, up) / lengthSquared(up));
    float least = std::numeric_limits<float>::infinity();
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        if (glm::dot(glm::cross(to - from, point - from), up) >= 0) continue;
        const Vec3 onEdge = nearestOnEdge(from, to, point);
        if (lengthSquared(onEdge - point) >= least) continue;
        least = lengthSquared(onEdge - point);
        best = onEdge;
    }
    return best;
}

std::optional<float> Triangle::crossing(Vec3 from, Vec3 move) const {
    // In doubles, in which the differences of floats are exact.
    constexpr double overlap = 1e-6;
    const glm::dvec3 corner(a);
    const glm::dvec3 first = glm::dvec3(b) - corner;
    const glm::dvec3 second = glm::dvec3(c) - corner;
    const glm::dvec3 offset = glm::dvec3(from) - corner;
    const glm::dvec3 side = glm::cross(glm::dvec3(move), second);
    const double volume = glm::dot(first, side);
    const double u = glm::dot(offset, side) / volume;
    if (volume == 0 || u < -overlap || u > 1 + overlap) return std::nullopt;
    const glm::dvec3 other = glm::cross(offset, first);
    const double v = glm::dot(glm::dvec3(move), other) / volume;
    const double share = glm::dot(second, other) / volume;
    return v >= -overlap && u + v <= 1 + overlap && share >= 0 && share <= 1 ? std::optional(float(share))
                                                                             : std::nullopt;
}

TriangleTree::TriangleTree(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
    std::erase_if(triangles_,
                  [](const Triangle& triangle) { return !std::isnormal(lengthSquared(triangle.normal())); });
    if (triangles_.empty())
        nodes_.emplace_back();
    else
        build(0, std::uint32_t(triangles_.size()));
}

void TriangleTree::build(std::uint32_t begin, std::uint32_t end) {
    constexpr std::uint32_t mostInLeaf = 4;
    const auto cornersOf = [](const Triangle& t) { return std::bit_cast<std::array<std::uint32_t, 9>>(t); };
    const std::span own = std::span(triangles_).subspan(begin, end - begin);
    Aabb box{own[0].a, own[0].a};
    for (const Triangle& triangle : own) box = box.joined(triangle.bounds());
    const std::size_t self = nodes_.size();
    // More than rounding can take from a ray's way through it.
    nodes_.push_back({box.grown(1e-5F * (glm::length(box.low) + glm::length(box.high))), begin, end - begin});
    // Ties between triangles go by their order, which must not be left to the standard library.
    if (own.size() <= mostInLeaf) {
        sortRange(own, {}, cornersOf);
        return;
    }

    const Vec3 size = box.high - box.low;
    const int wider = size.x > size.z ? 0 : 2;
    const int axis = size.y > size[wider] ? 1 : wider;
    const auto placeOf = [axis](const Triangle& t) {
        const Vec3 sum = t.a + t.b + t.c;
        return std::tuple(sum[axis], sum.x, sum.y, sum.z);
    };
    std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, [&](const Triangle& one, const Triangle& other) {
        return placeOf(one) != placeOf(other) ? placeOf(one) < placeOf(other) : cornersOf(one) < cornersOf(other);
    });
    const std::uint32_t middle = begin + (end - begin) / 2;
    build(begin, middle);
    nodes_[self].first = std::uint32_t(nodes_.size());
    nodes_[self].count = 0;
    build(middle, end);
}

std::optional<TriangleTree::Crossing> TriangleTree::firstCrossing(Vec3 from, Vec3 move) const {
    std::optional<Crossing> first;
    float least = 1.00001F;
    walk(SlabTest(from, move), least, [&](const Triangle& triangle) {
        const std::optional<float> share = triangle.crossing(from, move);
        if (!share || *share >= least) return;
        least = *share;
        first = {*share, &triangle};
    });
    return first;
}

bool TriangleTree::isCrossed(Vec3 from, Vec3 move) const {
    float limit = 1.00001F;
    walk(SlabTest(from, move), limit, [&](const Triangle& triangle) {
        if (limit > 0 && triangle.crossing(from, move)) limit = 0;
    });
    return limit == 0;
}

}  // namespace covey
