#include "core/sim/world/obstacle_set.h"

#include "core/base/hash.h"

namespace covey {

std::optional<PlacedObstacle> PlacedObstacle::placed(EntityIndex entity, const Obstacle& obstacle,
                                                     const CollisionMesh* mesh, const AffineTransform& placement) {
    PlacedObstacle result{.entity = entity, .blocksRoutes = obstacle.blocksRoutes};
    if (mesh) {
        result.mesh = PlacedMesh::placed(*mesh, placement);
        if (!result.mesh) return std::nullopt;
        result.bounds = result.mesh->bounds();
        return result;
    }
    const std::optional<Solid> solid = Solid::placed(obstacle, placement);
    if (!solid) return std::nullopt;
    result.solid = *solid;
    result.form = ConvexSolid::of(obstacle, placement);
    result.bounds = solid->bounds();
    return result;
}

std::uint64_t PlacedObstacle::key() const {
    if (!blocksRoutes) return 0;
    return mesh ? Hash().add(mesh->meshKey()).add(mesh->placement()).value()
                : Hash().add(form.shape).add(form.frame).value();
}

std::uint64_t Obstacles::key() const {
    std::uint64_t sum = written->key;
    for (const std::size_t at : replaced) sum -= written->obstacles[at].key();
    for (const PlacedObstacle& obstacle : changed.obstacles) sum += obstacle.key();
    return sum;
}

}  // namespace covey
