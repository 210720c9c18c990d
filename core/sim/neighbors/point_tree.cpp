#include "core/sim/neighbors/point_tree.h"

#include <bit>
#include "core/base/workers.h"

namespace covey {
namespace {

/// A smaller tree is built on one thread.
constexpr std::size_t leavesForThreads = 256;
constexpr std::size_t subtreeTasks = 16;

}  // namespace

void PointTree::build(bool splits, Workers& workers) {
    const std::size_t leaves = splits ? std::bit_ceil((points_.size() + leafSize - 1) / leafSize) : 1;
    nodes_.resize(2 * leaves - 1);
    nodes_[0].end = std::uint32_t(points_.size());
    if (!splits || points_.empty()) return;
    std::size_t width = 1;
    for (; leaves >= leavesForThreads && width < subtreeTasks; width *= 2)
        workers.forEach(width, [&](std::size_t node, std::size_t /*thread*/) { split(width - 1 + node); });
    workers.forEach(width, [&](std::size_t node, std::size_t /*thread*/) { splitAll(width - 1 + node); });
}

void PointTree::splitAll(std::size_t node) {
    split(node);
    if (isLeaf(node)) return;
    splitAll(2 * node + 1);
    splitAll(2 * node + 2);
}

void PointTree::split(std::size_t node) {
    Node& self = nodes_[node];
    const std::span points = std::span(points_).subspan(self.begin, self.end - self.begin);
    Vec3 low = points.front().position;
    Vec3 high = low;
    MemberId lowestId = points.front().id;
    for (const Sighting& point : points) {
        low = glm::min(low, point.position);
        high = glm::max(high, point.position);
        lowestId = std::min(lowestId, point.id);
    }
    self = {low, high, self.begin, self.end, lowestId};
    if (isLeaf(node)) {
        std::ranges::sort(points, {}, &Sighting::id);
        return;
    }
    const Vec3 size = high - low;
    const int longerOfTwo = size.y > size.x ? 1 : 0;
    const int axis = size.z > size[longerOfTwo] ? 2 : longerOfTwo;
    const std::uint32_t half = (self.end - self.begin + leafSize - 1) / leafSize / 2 * leafSize;
    std::ranges::nth_element(points, points.begin() + half, [axis](const Sighting& a, const Sighting& b) {
        return a.position[axis] < b.position[axis] || (a.position[axis] == b.position[axis] && a.id < b.id);
    });
    nodes_[2 * node + 1] = {.begin = self.begin, .end = self.begin + half};
    nodes_[2 * node + 2] = {.begin = self.begin + half, .end = self.end};
}

}  // namespace covey
