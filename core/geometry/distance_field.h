#pragma once

#include <vector>

#include "core/geometry/triangle_tree.h"

namespace covey {

/// How far a mesh is from the points of a lattice round it. It answers in a few steps what the tree answers in
/// hundreds.
class DistanceField {
public:
    explicit DistanceField(const TriangleTree& tree);

    /// The mesh is no closer than this.
    float clearance(Vec3 point) const;

    struct Sample {
        float distance;
        Vec3 slope;  ///< Away from the mesh, and shorter than 1 between two of its sides.
    };
    /// Smooth, and blind to what is finer than `spacing`.
    Sample sample(Vec3 point) const;
    float spacing() const { return spacing_; }

private:
    void fillBlock(const TriangleTree& tree, glm::ivec3 corner, Vec3& lastFound);
    std::size_t indexOf(glm::ivec3 node) const { return (std::size_t(node.z) * size_.y + node.y) * size_.x + node.x; }

    Aabb box_;
    float spacing_ = 1;
    glm::ivec3 size_{0};
    std::vector<float> distances_;
};

}  // namespace covey
