#pragma once

#include <cstdint>
#include <vector>

#include "core/base/math/aabb.h"

namespace covey {

/// A bounding volume hierarchy over the items of a list, which it knows by their positions in that list.
class BoxTree {
public:
    /// Over `boxOf(item)` for each item below `count`. It keeps the memory that it has.
    template <class BoxOf>
    void build(std::size_t count, const BoxOf& boxOf) {
        leaves_.resize(count);
        for (std::uint32_t item = 0; item < count; ++item) leaves_[item] = {boxOf(item), item};
        nodes_.clear();
        if (count > 0) split(0, std::uint32_t(count));
    }

    /// Whether `holds(item)` for any whose box overlaps this one. They come in no order that a result may depend on.
    template <class Holds>
    bool any(const Aabb& box, const Holds& holds) const {
        return anyWhere([&](const Aabb& other) { return other.overlaps(box); }, holds);
    }
    /// The same, for any whose box `isOfInterest`. A box round one that is must be so too.
    template <class IsOfInterest, class Holds>
    bool anyWhere(const IsOfInterest& isOfInterest, const Holds& holds) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool overlaps = isOfInterest(node.box);
            for (std::uint32_t leaf = node.first; overlaps && leaf < node.first + node.count; ++leaf)
                if (isOfInterest(leaves_[leaf].box) && holds(leaves_[leaf].item)) return true;
            at = overlaps ? at + 1 : node.next;
        }
        return false;
    }

private:
    struct Leaf {
        Aabb box;
        std::uint32_t item = 0;
    };
    /// Nodes are in depth-first order. Only those without children have leaves.
    struct Node {
        Aabb box;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t next = 0;  ///< The first node that is not below this one.
    };

    void split(std::uint32_t begin, std::uint32_t end);

    std::vector<Leaf> leaves_;
    std::vector<Node> nodes_;
};

}  // namespace covey
