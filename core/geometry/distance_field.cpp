// An unsigned distance field of a mesh, on a regular grid that is as coarse as the mesh is large. Nodes near the
// surface are exact, and a block further out shares one nearest point. `clearance` is never more than the true
// distance.

#include "core/geometry/distance_field.h"

#include <algorithm>

namespace covey {
namespace {

constexpr int blockSide = 4;
// In spacings: from the middle of a block to its corner, and of a cell to its.
constexpr float blockRadius = 2.6F;
constexpr float cellRadius = 0.87F;
constexpr float mostNodes = 300'000;

}  // namespace

DistanceField::DistanceField(const TriangleTree& tree) {
    const Vec3 extent = tree.bounds().high - tree.bounds().low;
    spacing_ = std::max({extent.x, extent.y, extent.z, 1e-3F}) / 256;
    const auto nodesAcross = [&] { return glm::ceil((extent / spacing_ + 5.F) / float(blockSide)) * float(blockSide); };
    while (nodesAcross().x * nodesAcross().y * nodesAcross().z > mostNodes) spacing_ *= 1.05F;
    size_ = nodesAcross();
    const Vec3 half = Vec3(size_ - 1) * (spacing_ / 2);
    box_ = {tree.bounds().center() - half, tree.bounds().center() + half};
    distances_.resize(std::size_t(size_.x) * size_.y * size_.z, 1e18F);
    if (tree.triangles().empty()) return;
    Vec3 lastFound = tree.triangles().front().a;
    for (int z = 0; z < size_.z; z += blockSide)
        for (int y = 0; y < size_.y; y += blockSide)
            for (int x = 0; x < size_.x; x += blockSide) fillBlock(tree, {x, y, z}, lastFound);
}

void DistanceField::fillBlock(const TriangleTree& tree, glm::ivec3 corner, Vec3& lastFound) {
    // The last answer is on the mesh, so nothing further away need be looked at.
    const auto seek = [&](Vec3 point) {
        if (const auto found =
                tree.nearest(point, glm::distance(point, lastFound), [](Vec3 /*point*/) { return true; }))
            lastFound = found->point;
    };
    const Vec3 middle = box_.low + (Vec3(corner) + float(blockSide - 1) / 2) * spacing_;
    seek(middle);
    // Far from the mesh, what is nearest to the middle will do for the whole block.
    const bool isNear = glm::distance(middle, lastFound) < 2 * blockRadius * spacing_;
    for (int at = 0; at < blockSide * blockSide * blockSide; ++at) {
        const glm::ivec3 node = corner + glm::ivec3(at, at / blockSide, at / blockSide / blockSide) % blockSide;
        const Vec3 point = box_.low + Vec3(node) * spacing_;
        if (isNear) seek(point);
        distances_[indexOf(node)] = glm::distance(point, lastFound);
    }
}

float DistanceField::clearance(Vec3 point) const {
    const Vec3 inside = glm::clamp(point, box_.low, box_.high);
    const float stored = distances_[indexOf(glm::min(glm::ivec3((inside - box_.low) / spacing_ + 0.5F), size_ - 1))];
    // A value below a block's radius is exact, and any other is too large by its diameter at most.
    const float radius = blockRadius * spacing_;
    const float sure = std::max(std::min(stored, radius), stored - 2 * radius);
    return std::max(sure - cellRadius * spacing_, glm::distance(point, inside));
}

}  // namespace covey
