#include "core/geometry/model_fit.h"

#include "core/assets/posed_mesh.h"

namespace covey {

AffineTransform turnOfModel(Forward forward) {
    constexpr std::array<Vec3, 6> degrees{{{0, 0, 0}, {0, 180, 0}, {0, -90, 0}, {0, 90, 0}, {90, 0, 0}, {-90, 0, 0}}};
    return AffineTransform::from({}, degrees.at(std::size_t(forward)), Vec3(1));
}

AffineTransform fitOfModel(const ResolvedEntity& entity, const PosedMesh& model) {
    const Appearance look = entity->appearance.value_or(Appearance{});
    AffineTransform fit = turnOfModel(look.forward);
    const Agent agent = entity->agent.value_or(Agent{});
    const bool stands = entity->hasMembers() && agent.plane == Plane::Xz;
    float scale = look.scale;
    if (entity->hasMembers() && look.fit) {
        const Aabb box = model.bounds.placed(fit);
        const Vec3 half = (box.high - box.low) / 2.F;
        fit.origin = -box.center() + worldUp * (stands ? half.y : 0);
        scale *= agent.radius / std::max({half.x, stands ? 0 : half.y, half.z, 1e-9F});
    }
    // One that keeps to the level has its feet at the bottom of its sphere.
    return AffineTransform::from(worldUp * (stands ? -agent.radius : 0), {}, Vec3(scale)) * fit;
}

float heightOfModel(const ResolvedEntity& entity, const PosedMesh& model) {
    const Aabb box = model.bounds.placed(fitOfModel(entity, model));
    return box.high.y - box.low.y;
}

}  // namespace covey
