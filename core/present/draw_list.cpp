#include "core/present/draw_list.h"

#include "core/scene/resolve/entity_filter.h"
#include "core/sim/slot_finder.h"

namespace covey {

std::vector<const Instance*> inOrderOfIndexes(const InstanceSet& set) {
    std::vector<std::uint32_t> indexes(set.instances.size());
    std::ranges::transform(set.instances, indexes.begin(), &Instance::index);
    std::vector<const Instance*> ordered;
    ordered.reserve(indexes.size());
    for (const std::uint32_t at : SlotFinder(indexes).inOrder()) ordered.push_back(&set.instances[at]);
    return ordered;
}

Material InstanceSet::finished(Material material) const {
    Texture& packed = material.textures[Material::MetalnessRoughness];
    if (finish.roughness && finish.metalness) packed = {};
    material.roughness = finish.roughness.value_or(material.roughness);
    material.metalness = finish.metalness.value_or(material.metalness);
    material.color.w *= finish.opacity;
    if (finish.opacity < 1) material.alpha = Material::Alpha::Blend;
    // Through both sides of a solid, less would show than its opacity says.
    if (finish.opacity < 1 && !model && !isCreature(shape)) material.isDoubleSided = false;
    material.glow = finish.emission;
    return material;
}

double DrawList::timeInLoop() const {
    const Settings& settings = scene().settings;
    const double period = double(settings.round.period) / settings.tickRate;
    return settings.loops() && time > period ? std::fmod(time, period) : time;
}

const InstanceSet* DrawList::setOf(EntityIndex entity, InstanceSet::Source source) const {
    const auto own = std::ranges::equal_range(sets, entity, {}, &InstanceSet::entity);
    const auto found = std::ranges::find(own, source, &InstanceSet::source);
    return found == own.end() ? nullptr : &*found;
}

const InstanceSet* DrawList::membersOf(EntityIndex entity) const {
    const InstanceSet* set = setOf(entity, InstanceSet::Source::Appearance);
    return set && set->carrier == entity ? set : nullptr;
}

const ClothSurface* DrawList::clothOf(EntityIndex entity) const {
    const auto found = std::ranges::find(cloths, entity, &ClothSurface::entity);
    return found == cloths.end() || found->positions.empty() ? nullptr : &*found;
}

AffineTransform DrawList::placeOfMember(EntityIndex entity, std::optional<std::uint32_t> index) const {
    if (const InstanceSet* members = index ? membersOf(entity) : nullptr)
        for (const Instance& member : members->instances)
            if (member.index == index) return member.pose * members->local;
    return poses[entity].eye;
}

Vec3 DrawList::middleOf(EntityIndex entity) const {
    const InstanceSet* members = membersOf(entity);
    if (!members || members->instances.empty()) return poses[entity].eye.origin;
    glm::dvec3 sum(0);
    for (const Instance& member : members->instances) sum += glm::dvec3(member.pose.origin);
    return sum / double(members->instances.size());
}

Vec3 DrawList::centerOfBounds(EntityIndex entity) const {
    const ResolvedEntity& bounded = parameters.entity(entity);
    return (bounded.parent ? poses[*bounded.parent].place : AffineTransform{})
        .point(bounded->bounds.value_or(Bounds{}).center);
}

View DrawList::viewThrough(EntityIndex camera, Vec2 size) const {
    return View::through(poses[camera].eye, parameters.lensOf(camera), size);
}

std::vector<bool> subtreesOf(const ResolvedScene& scene, const std::vector<std::string>& ids) {
    return ids.empty() ? std::vector<bool>(scene.entities.size()) : EntityFilter{ids}.passesIn(scene);
}

}  // namespace covey
