#pragma once

#include <vector>

#include "core/geometry/triangle_tree.h"

namespace covey {

/// How far a mesh is from the points of a lattice round it. It tells in a few steps that the tree need not be
/// asked.
class DistanceField {
public:
    explicit DistanceField(const TriangleTree& tree);

    /// The mesh is no closer than this.
    float clearance(Vec3 point) const;

private:
    void fillBlock(const TriangleTree& tree, glm::ivec3 corner, Vec3& lastFound);
    std::size_t indexOf(glm::ivec3 node) const { return (std::size_t(node.z) * size_.y + node.y) * size_.x + node.x; }

    Aabb box_;
    float spacing_ = 1;
    glm::ivec3 size_{0};
    std::vector<float> distances_;
};

}  // namespace covey
