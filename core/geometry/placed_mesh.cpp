#include "core/geometry/placed_mesh.h"

#include "core/assets/posed_mesh.h"
#include "core/base/hash.h"

namespace covey {

std::shared_ptr<const TriangleTree> treeOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& posedMesh) {
    return assets.derived<TriangleTree>(posedMesh, 8, [&] {
        std::vector<Triangle> triangles;
        for (const PosedMesh::Section& section : posedMesh->sections) {
            const auto corner = [&](std::size_t at) {
                return posedMesh->rest.positions[section.firstVertex + section.triangles[at]];
            };
            for (std::size_t at = 0; at < section.triangles.size(); at += 3)
                triangles.push_back({corner(at), corner(at + 1), corner(at + 2)});
        }
        return std::make_shared<const TriangleTree>(std::move(triangles));
    });
}

std::shared_ptr<const CollisionMesh> CollisionMesh::of(AssetStore& assets,
                                                       const std::shared_ptr<const PosedMesh>& posedMesh) {
    return assets.derived<CollisionMesh>(posedMesh, 8, [&] {
        const std::shared_ptr<const TriangleTree> tree = treeOf(assets, posedMesh);
        const std::uint64_t key = Hash().addBytes(std::as_bytes(std::span(tree->triangles()))).value();
        return std::make_shared<const CollisionMesh>(CollisionMesh{tree, DistanceField(*tree), key});
    });
}

std::optional<PlacedMesh> PlacedMesh::placed(const CollisionMesh& mesh, const AffineTransform& placement) {
    PlacedMesh result;
    result.mesh_ = &mesh;
    result.placement_ = placement;
    result.inverse_ = placement.inverse();
    // No vector grows under the inverse by more than the root of a row sum of its Gram matrix.
    const auto& [x, y, z, origin] = result.inverse_;
    const auto rowSum = [&](Vec3 axis) {
        return std::abs(glm::dot(axis, result.inverse_.x)) + std::abs(glm::dot(axis, result.inverse_.y)) +
               std::abs(glm::dot(axis, result.inverse_.z));
    };
    result.leastScale_ = 1 / std::sqrt(std::max({rowSum(x), rowSum(y), rowSum(z)}));
    return result.leastScale_ > 1e-9F && std::isfinite(lengthSquared(origin)) ? std::optional(result) : std::nullopt;
}

Vec3 PlacedMesh::normalOf(Vec3 local) const {
    return Vec3(glm::dot(inverse_.x, local), glm::dot(inverse_.y, local), glm::dot(inverse_.z, local)) * leastScale_;
}

std::optional<Solid::Hit> PlacedMesh::sweep(Vec3 from, Vec3 move) const {
    const std::optional<TriangleTree::Crossing> first =
        mesh_->tree->firstCrossing(inverse_.point(from), inverse_.vector(move));
    if (!first) return std::nullopt;
    const Vec3 normal = unitOr(normalOf(glm::normalize(first->triangle->normal())), worldUp);
    return Solid::Hit{first->share, glm::dot(normal, move) > 0 ? -normal : normal};
}

std::optional<Solid::Exit> PlacedMesh::gapTo(Vec3 point, float reach, float lowest) const {
    if (clearance(point) >= reach) return std::nullopt;
    const auto found = mesh_->tree->nearest(inverse_.point(point), reach / leastScale_,
                                            [&](Vec3 local) { return placement_.point(local).y >= lowest; });
    const Vec3 offset = found ? point - placement_.point(found->point) : Vec3(0);
    if (!found || glm::length(offset) >= reach) return std::nullopt;
    return Solid::Exit{glm::length(offset), lengthSquared(offset) > 1e-12F
                                                ? glm::normalize(offset)
                                                : unitOr(normalOf(glm::normalize(found->triangle->normal())), worldUp)};
}

}  // namespace covey
