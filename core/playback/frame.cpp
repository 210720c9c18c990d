#include "core/playback/frame.h"

#include <algorithm>

namespace covey {

double Frame::time() const {
    return world_->tick <= 0 ? 0 : (double(world_->tick) - 1 + blend_) / scene().settings.tickRate;
}

Placement Frame::member(const Flock& flock, std::size_t slot) const {
    const Placement now = flock.now.placement(slot);
    if (blend_ == 1 || flock.jumped[slot] != 0) return now;
    const auto blended = [&](Members::Quantity quantity) {
        return glm::mix(flock.before[quantity][slot], flock.now[quantity][slot], blend_);
    };
    const Vec3 front = unitOr(blended(Members::Heading), now.z);
    const Vec3 up = across(blended(Members::Up), front);
    return Placement::facing(blended(Members::Position), front,
                             lengthSquared(up) > 1e-6F ? glm::normalize(up) : anyPerpendicular(front));
}

Vec3 Frame::velocity(const Flock& flock, std::size_t slot) const {
    const Vec3 now = flock.now[Members::Velocity][slot];
    return blend_ == 1 ? now : glm::mix(flock.before[Members::Velocity][slot], now, blend_);
}

Placement Frame::place(const Mount& mount) const {
    const Flock* flock = flockUnder(mount);
    if (!flock) return local(mount);
    return (flock->count() == 0 ? flock->vacantPlace : member(*flock, flock->leaderSlot)) * local(mount);
}

Placement Frame::local(const Mount& mount) const {
    if (!mount.localBefore || blend_ == 1) return mount.local;
    const auto blended = [&](Vec3 Placement::* part) {
        return glm::mix(mount.localBefore.value_or(mount.local).*part, mount.local.*part, blend_);
    };
    return {blended(&Placement::x), blended(&Placement::y), blended(&Placement::z), blended(&Placement::origin)};
}

bool Frame::hidesMember(EntityIndex entity, std::uint32_t index) const {
    const std::optional<Spawner>& spawner = scene().entities[entity]->spawner;
    return spawner && std::ranges::find(spawner->hidden, int(index)) != spawner->hidden.end();
}

Placement Frame::placeOf(EntityIndex entity) const {
    Placement eye = place(scene().entities[entity].mount);
    const auto rig = std::ranges::find(plan().cameras, entity, &CameraPlan::entity);
    if (rig == plan().cameras.end()) return eye;
    const CameraRig& state = world_->cameras[std::size_t(rig - plan().cameras.begin())];
    if (!rig->followed.empty())
        eye.origin += glm::mix(state.before.followed, state.now.followed, blend_) - rig->followedStart;
    if (rig->watched.empty()) return eye;
    const Vec3 back = unitOr(eye.origin - glm::mix(state.before.watched, state.now.watched, blend_), modelFront);
    return Placement::facing(eye.origin, back, unitOr(across(worldUp, back), -modelFront));
}

Placement Frame::placeOfMember(EntityIndex entity, std::optional<std::uint32_t> index) const {
    const Flock* flock = flockOf(entity);
    const std::optional<std::size_t> slot = flock && index ? slotOf(*flock, *index) : std::nullopt;
    return slot ? member(*flock, *slot) * scene().entities[entity].mount.local : placeOf(entity);
}

const Drape* Frame::drapeOf(EntityIndex entity) const {
    const auto found = std::ranges::lower_bound(plan().cloths, entity, {}, &ClothPlan::entity);
    const bool isThere =
        found != plan().cloths.end() && found->entity == entity && world_->isPresent(plan().entity(entity).mount);
    return isThere ? &world_->drapes[std::size_t(found - plan().cloths.begin())] : nullptr;
}

std::vector<bool> subtreesOf(const ResolvedScene& scene, const std::vector<std::string>& ids) {
    std::vector<bool> roots(scene.entities.size());
    for (const std::string& id : ids)
        if (const std::optional<EntityIndex> index = scene.find(id)) roots[*index] = true;
    std::vector<bool> all = roots;
    for (EntityIndex index = 0; index < all.size() && !ids.empty(); ++index)
        for (std::optional<EntityIndex> at = index; at && !all[index]; at = scene.entities[*at].parent)
            all[index] = roots[*at];
    return all;
}

std::optional<std::size_t> slotOf(const Flock& flock, std::uint32_t index) {
    const auto found = std::ranges::find(flock.index, index);
    return found == flock.index.end() ? std::nullopt : std::optional(std::size_t(found - flock.index.begin()));
}

}  // namespace covey
