// A packed Hilbert R-tree (Kamel and Faloutsos, 1993). Each leaf is 16 points in a row, and each node above is 16 nodes
// in a row, so the tree is only their boxes, level by level. A SIMD register tests many of a node's children at once.

#include "core/sim/spatial/point_tree.h"

#include <bit>

#include "core/base/workers.h"

namespace covey {

void PointTree::build(bool sorts, Workers& workers) {
    if (sorts) sort_.sort(points_, workers);
    depth_ = 0;
    if (points_.empty()) return;
    const auto parentsOf = [](std::size_t count) { return (count + width - 1) / width; };
    // The last level is the root alone.
    std::size_t total = 0;
    for (std::size_t count = points_.size(); depth_ == 0 || count > 1; ++depth_) {
        count = parentsOf(count);
        firstOfLevel_.at(depth_) = total;
        total += parentsOf(count);
    }
    siblings_.resize(total);
    for (std::size_t level = 0; level < depth_; ++level) {
        Siblings& last = siblings_[level + 1 < depth_ ? firstOfLevel_.at(level + 1) - 1 : total - 1];
        for (std::size_t child = 0; child < width; ++child) last.set(child, {Vec3(everywhere), Vec3(-everywhere)}, {});
    }

    static_assert(Workers::rangeSize % (width * width) == 0, "a range has whole groups of leaves");
    leaves_.resize(parentsOf(points_.size()));
    workers.inRanges(points_.size(), [&](std::size_t first, std::size_t size) {
        for (std::size_t leaf = first / width; leaf < parentsOf(first + size); ++leaf) fillLeaf(leaf);
    });
    std::size_t count = leaves_.size();
    for (std::size_t level = 1; level < depth_; ++level) {
        for (std::size_t node = 0; node < parentsOf(count); ++node) {
            const Siblings& children = childrenOf(level, node);
            Aabb box = children.box(0);
            MemberId lowestId = children.lowestId[0];
            for (std::size_t child = 1; child < std::min(width, count - node * width); ++child) {
                box = box.joined(children.box(child));
                lowestId = std::min(lowestId, children.lowestId[child]);
            }
            siblings_[firstOfLevel_.at(level) + node / width].set(node % width, box, lowestId);
        }
        count = parentsOf(count);
    }
    bounds_ = siblings_.back().box(0);
}

PointTree::NearestFirst::NearestFirst(const Siblings& children, Vec3 at) : children_(&children) {
    for (std::size_t child = 0; child < width; ++child) squared_[child] = children.box(child).squaredTo(at);
}

std::optional<std::size_t> PointTree::NearestFirst::next(const NearestList& list) {
    while (left_ != 0) {
        std::size_t nearest = 0;
        float least = everywhere;
        for (std::uint32_t rest = left_; rest != 0; rest &= rest - 1) {
            const auto child = std::uint32_t(std::countr_zero(rest));
            left_ &= ~(std::uint32_t(squared_[child] > list.squaredDistance()) << child);
            nearest = squared_[child] < least ? child : nearest;
            least = std::min(least, squared_[child]);
        }
        if (least == everywhere || left_ == 0) break;
        left_ &= ~(1U << nearest);
        if (list.wouldTake(least, children_->lowestId[nearest])) return nearest;
    }
    return std::nullopt;
}

void PointTree::fillLeaf(std::size_t leaf) {
    const std::span<const QueryHit> points = pointsOf(leaf);
    const Vectors<float> positions = leaves_[leaf].view();
    const auto numberOf = [](MemberId id) { return std::uint64_t{id.entity} << 32U | id.index; };
    std::uint64_t lowest = UINT64_MAX;
    for (std::size_t at = 0; at < points.size(); ++at) {
        positions.set(at, points[at].position);
        lowest = std::min(lowest, numberOf(points[at].id));
    }
    for (std::size_t at = points.size(); at < width; ++at) positions.set(at, Vec3(everywhere));
    siblings_[leaf / width].set(leaf % width, boundsOf(points), {std::uint32_t(lowest >> 32U), std::uint32_t(lowest)});
}

}  // namespace covey
