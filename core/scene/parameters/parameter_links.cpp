#include "core/scene/parameters/parameter_links.h"

namespace covey {

std::optional<ParameterSlot> ParameterSlot::of(const ResolvedScene& scene, EntityIndex entity, PathSteps steps) {
    // An entity has a transform whether or not its file says so.
    const bool isTransform = !steps.empty() && steps[0] == Transform::descriptor().key;
    std::optional<Slot> slot = isTransform ? Slot::at(Transform::descriptor(), {}, steps.subspan(1))
                                           : Slot::at(Components::descriptor(), *scene.entities[entity].written, steps);
    if (!slot) return std::nullopt;
    return ParameterSlot{isTransform ? Block::Transform : Block::Components, entity, std::move(*slot)};
}

ParameterLinks::ParameterLinks(const ResolvedScene& scene) {
    for (EntityIndex entity = 0; entity < scene.entities.size(); ++entity) addUses(scene, entity);
    for (EntityIndex entity = 0; entity < scene.entities.size(); ++entity) {
        const std::optional<Animation>& animation = scene.entities[entity]->animation;
        if (!animation) continue;
        for (const Track& track : animation->tracks)
            if (auto target = slotOf(scene, entity, splitPath(track.field)))
                addTrack(std::move(*target), *animation, track);
    }
    if (!scene.settings.animation) return;
    const Animation& animation = *scene.settings.animation;
    for (const Track& track : animation.tracks)
        if (auto slot = Slot::at(Settings::descriptor(), {}, splitPath(track.field)))
            addTrack({ParameterSlot::Block::Settings, 0, std::move(*slot)}, animation, track);
}

std::optional<ParameterSlot> ParameterLinks::slotOf(const ResolvedScene& scene, EntityIndex entity,
                                                    PathSteps steps) const {
    std::optional<ParameterSlot> found = ParameterSlot::of(scene, entity, steps);
    if (!found || &found->slot.field() != Property::descriptor().find("value")) return found;
    if (const auto used = usesOf_.find({entity, steps[2]}); used != usesOf_.end()) found->uses = used->second;
    return found;
}

void ParameterLinks::addUses(const ResolvedScene& scene, EntityIndex entity) {
    const ResolvedEntity& user = scene.entities[entity];
    if (!user.propertyUses) return;
    for (const PropertyUse& use : *user.propertyUses) {
        const FieldPath& field = use.field;
        const std::optional<EntityIndex> owner = scene.property(entity, use.name).value_or(PropertyLink()).owner;
        std::optional<ParameterSlot> target = ParameterSlot::of(scene, entity, field);
        // A field's own keys come before its property.
        if (!owner || !target || user.hasKeysFor(joinPath(field))) continue;
        const auto [known, isNew] = usesOf_.try_emplace({*owner, use.name}, uses.size());
        if (isNew) uses.emplace_back();
        target->name = &use;
        uses[known->second].push_back(std::move(*target));
    }
}

void ParameterLinks::addTrack(ParameterSlot target, const Animation& animation, const Track& track) {
    if (track.keys.empty()) return;
    const KeyedSlot& added =
        tracks.emplace_back(KeyedSlot{std::move(target), animation.curveOf(track), animation.period()});
    const bool varies = added.curve.varies();
    const auto note = [&](const ParameterSlot& reached) {
        if (reached.block == ParameterSlot::Block::Components) keyed.insert(reached.entity);
        if (varies) varying.emplace(reached.entity, &reached.slot.field());
    };
    note(added.target);
    if (const std::optional<std::size_t> used = added.target.uses) std::ranges::for_each(uses[*used], note);
}

}  // namespace covey
