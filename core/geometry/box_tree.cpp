#include "core/geometry/box_tree.h"

#include <algorithm>
#include <span>

namespace covey {

void BoxTree::split(std::uint32_t begin, std::uint32_t end) {
    constexpr std::size_t mostInNode = 4;
    const std::span own = std::span(leaves_).subspan(begin, end - begin);
    Aabb box = own[0].box;
    Aabb centers{box.center(), box.center()};
    for (const Leaf& leaf : own) {
        box = box.joined(leaf.box);
        centers = centers.joined({leaf.box.center(), leaf.box.center()});
    }
    const std::size_t self = nodes_.size();
    nodes_.push_back({box, begin, own.size() <= mostInNode ? end - begin : 0});
    if (own.size() > mostInNode) {
        const Vec3 size = centers.high - centers.low;
        const int wider = size.x > size.z ? 0 : 2;
        const int axis = size.y > size[wider] ? 1 : wider;
        std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {},
                                 [axis](const Leaf& leaf) { return leaf.box.center()[axis]; });
        const std::uint32_t middle = begin + (end - begin) / 2;
        split(begin, middle);
        split(middle, end);
    }
    nodes_[self].next = std::uint32_t(nodes_.size());
}

}  // namespace covey
