#include "core/present/appearance.h"

#include "core/assets/posed_mesh.h"

namespace covey {

bool isDrawn(const ResolvedEntity& entity) {
    const std::optional<Appearance>& look = entity->appearance;
    return look ? look->shape != Shape::None || !look->model.empty() : entity->hasMembers();
}

float shapeRadius(const ResolvedEntity& entity) {
    const std::optional<Appearance>& look = entity->appearance;
    return (entity->hasMembers() ? entity->agent.value_or(Agent{}).radius : 0.5F) * (look ? look->scale : 1);
}

AffineTransform fitOfShape(const ResolvedEntity& entity) {
    const float radius = shapeRadius(entity);
    const Agent agent = entity->agent.value_or(Agent{});
    const std::optional<Appearance>& look = entity->appearance;
    // One with legs that keeps to the level has its feet at the bottom of its sphere, at any scale.
    const bool stands = look && hasLegs(look->shape) && look->model.empty() && agent.plane == Plane::Xz;
    return AffineTransform::from({0, stands ? radius - agent.radius : 0, 0}, {}, Vec3(radius));
}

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

bool hidesMember(const ResolvedEntity& entity, std::uint32_t index) {
    const std::optional<Spawner>& spawner = entity->spawner;
    return spawner && std::ranges::find(spawner->hidden, int(index)) != spawner->hidden.end();
}

MemberAppearance::MemberAppearance(const Frame& frame, EntityIndex entity, const MemberView& members)
    : members_(members),
      carrier_(&frame.entity(members.entity())),
      isOn_(members.switches(entity, Switchable::Appearance)),
      isOwn_(entity == members.entity()) {}

bool MemberAppearance::isShown(std::size_t slot) const {
    return (isOn_.empty() || isOn_[slot]) && !isHidden(slot) && !isBlinkedOut(members_, slot);
}

bool isBlinkedOut(const MemberView& members, std::size_t slot) {
    constexpr float blinksPerSecond = 5;
    const float blinks = members.blinkSeconds(slot) * blinksPerSecond;
    return blinks != 0 && std::fmod(blinks, 1.F) >= 0.5F;
}

}  // namespace covey
