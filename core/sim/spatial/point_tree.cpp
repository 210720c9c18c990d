// A k-d tree (Bentley, 1975), split near the median of each node's longest side and stored as an implicit binary heap.
// Ties go to the lowest id, so the tree is the same whatever the order of the points and the number of threads.

#include "core/sim/spatial/point_tree.h"

#include <bit>
#include <tuple>

#include <glm/vec4.hpp>

#include "core/base/workers.h"

namespace covey {
namespace {

/// A smaller tree is built on one thread.
constexpr std::size_t leavesForThreads = 256;
constexpr std::size_t subtreeTasks = 16;

/// Puts the `count` that are lowest along the axis first, with ties going to the lowest id.
void putLowestFirst(std::span<QueryHit> points, std::size_t count, int axis) {
    // Where the standard one mispredicts a branch for every other point, this partition has none. That one finishes,
    // and takes over if the pivots are bad, as they are among ties.
    constexpr std::size_t fewest = 12;
    for (int poorRounds = 0; points.size() > fewest && count > 0 && count < points.size() && poorRounds < 6;) {
        std::array<float, 5> sample{};
        for (std::size_t at = 0; at < sample.size(); ++at)
            sample[at] = points[points.size() * (2 * at + 1) / 10].position[axis];
        for (const auto& [a, b] : {std::pair{0, 1}, {3, 4}, {2, 4}, {2, 3}, {1, 4}, {0, 3}, {0, 2}, {1, 3}, {1, 2}})
            std::tie(sample[a], sample[b]) = std::pair(std::min(sample[a], sample[b]), std::max(sample[a], sample[b]));
        const float pivot = sample[count * sample.size() / points.size()];
        std::size_t below = 0;
        for (QueryHit& point : points) {
            const bool isBelow = point.position[axis] < pivot;
            std::swap(point, points[below]);
            below += isBelow ? 1 : 0;
        }
        const std::size_t before = points.size();
        points = count < below ? points.first(below) : points.subspan(below);
        count -= count < below ? 0 : below;
        poorRounds += points.size() > before - before / 16 - 1 ? 1 : 0;
    }
    if (count == 0 || count == points.size()) return;
    std::ranges::nth_element(
        points, points.begin() + std::ptrdiff_t(count), [axis](const QueryHit& a, const QueryHit& b) {
            return a.position[axis] < b.position[axis] || (a.position[axis] == b.position[axis] && a.id < b.id);
        });
}

}  // namespace

void PointTree::build(bool splits, Workers& workers) {
    const std::size_t leaves =
        splits && points_.size() > leafSize ? 2 * std::bit_ceil((points_.size() - 1) / leafSize / 2 + 1) : 1;
    nodes_.resize(2 * leaves - 1);
    nodes_[0].end = std::uint32_t(points_.size());
    if (points_.empty()) return;
    if (!splits) {
        enclose(0);
        return;
    }
    std::size_t width = 1;
    for (; leaves >= leavesForThreads && width < subtreeTasks; width *= 2)
        workers.forEach(width, [&](std::size_t node, std::size_t /*thread*/) { split(width - 1 + node); });
    workers.forEach(width, [&](std::size_t node, std::size_t /*thread*/) { splitAll(width - 1 + node); });
    for (std::size_t node = width - 1; node > 0; --node) takeLowestId(node - 1);
}

void PointTree::splitAll(std::size_t node) {
    split(node);
    if (isLeaf(node)) return;
    splitAll(2 * node + 1);
    splitAll(2 * node + 2);
    takeLowestId(node);
}

void PointTree::takeLowestId(std::size_t node) {
    nodes_[node].lowestId = std::min(nodes_[2 * node + 1].lowestId, nodes_[2 * node + 2].lowestId);
}

void PointTree::enclose(std::size_t node) {
    Node& self = nodes_[node];
    const std::span points = std::span(points_).subspan(self.begin, self.end - self.begin);
    // With a fourth number each, the compiler keeps them in one register.
    glm::vec4 low(points.front().position, 0);
    glm::vec4 high = low;
    for (const QueryHit& point : points) {
        low = glm::min(low, glm::vec4(point.position, 0));
        high = glm::max(high, glm::vec4(point.position, 0));
    }
    self.low = low;
    self.high = high;
}

void PointTree::split(std::size_t node) {
    enclose(node);
    Node& self = nodes_[node];
    const std::span points = std::span(points_).subspan(self.begin, self.end - self.begin);
    if (isLeaf(node)) {
        std::ranges::sort(points, {}, &QueryHit::id);
        self.lowestId = points.front().id;
        return;
    }
    const Vec3 size = self.high - self.low;
    const int longerOfTwo = size.y > size.x ? 1 : 0;
    const std::uint32_t unit = points.size() > std::size_t{2} * leafSize ? 2 * leafSize : leafSize;
    const std::uint32_t half = (self.end - self.begin + unit - 1) / unit / 2 * unit;
    self.axis = size.z > size[longerOfTwo] ? 2 : longerOfTwo;
    putLowestFirst(points, half, self.axis);
    nodes_[2 * node + 1] = {.begin = self.begin, .end = self.begin + half};
    nodes_[2 * node + 2] = {.begin = self.begin + half, .end = self.end};
}

}  // namespace covey
