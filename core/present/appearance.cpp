#include "core/present/appearance.h"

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

MemberAppearance::MemberAppearance(EntityIndex entity, const MemberView& members)
    : members_(members), isOn_(members.switches(entity, Switchable::Appearance)), isOwn_(entity == members.entity()) {}

bool MemberAppearance::isShown(std::size_t slot) const {
    return (isOn_.empty() || isOn_[slot]) && !isHidden(slot) && !isBlinkedOut(members_, slot);
}

bool isBlinkedOut(const MemberView& members, std::size_t slot) {
    constexpr float blinksPerSecond = 5;
    const float blinks = members.blinkSeconds(slot) * blinksPerSecond;
    return blinks != 0 && std::fmod(blinks, 1.F) >= 0.5F;
}

}  // namespace covey
