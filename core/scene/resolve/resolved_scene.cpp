#include "core/scene/resolve/resolved_scene.h"

#include <algorithm>

namespace covey {

std::optional<EntityIndex> ResolvedScene::find(std::string_view id) const {
    const auto found =
        std::ranges::lower_bound(byId, id, {}, [&](EntityIndex at) { return std::string_view(entities[at].id); });
    return found == byId.end() || entities[*found].id != id ? std::nullopt : std::optional(*found);
}

std::optional<PropertyLink> ResolvedScene::property(EntityIndex entity, std::string_view name) const {
    const std::shared_ptr<const std::vector<PropertyUse>>& uses = entities[entity].propertyUses;
    if (!uses) return std::nullopt;
    const auto use = std::ranges::find(*uses, name, &PropertyUse::name);
    if (use == uses->end() || use->named.isPerMember) return std::nullopt;

    const auto linkTo = [&](std::optional<EntityIndex> owner) {
        PropertyLink link{.written = use->named.value};
        if (!owner) return link;
        const Value& list = (*entities[*owner].written)["properties"]["values"];
        if (const Value* found = findItem(list, name))
            link = {owner, std::size_t(found - list.items().data()), link.written};
        return link;
    };
    for (std::optional<EntityIndex> at = entity; at; at = entities[*at].parent)
        if (const PropertyLink link = linkTo(at); link.owner) return link;
    // A spawned template runs without the parent that it is written under, and still uses that one's properties.
    return linkTo(find(use->owner));
}

std::optional<EntityIndex> ResolvedScene::lookUp(const ResolvedEntity& asker, std::string_view id) const {
    for (std::size_t end = asker.id.size(); end != std::string::npos; end = asker.id.rfind('/', end - 1))
        if (const auto own = find(asker.id.substr(0, end).append("/").append(id))) return own;
    return find(id);
}

std::vector<EntityIndex> ResolvedScene::named(const ResolvedEntity& asker, std::string_view target) const {
    if (target.starts_with('#')) {
        const auto found = tagged.find(target.substr(1));
        return found == tagged.end() ? std::vector<EntityIndex>() : found->second;
    }
    const std::optional<EntityIndex> entity = lookUp(asker, target);
    return entity ? std::vector{*entity} : std::vector<EntityIndex>();
}

bool ResolvedScene::isInteractive() const {
    return std::ranges::any_of(entities, [](const ResolvedEntity& entity) {
        return entity->controller && entity->hasMembers() && !entity.isLocked();
    });
}

std::uint64_t ResolvedScene::seedOf(const ResolvedEntity& entity) const {
    const std::optional<Spawner>& spawner = entity->spawner;
    return std::uint64_t(settings.seed) + std::uint64_t(spawner ? spawner->seed : 0) * 0x9e3779b97f4a7c15;
}

void ResolvedEntity::placeUnder(const ResolvedEntity* parentEntity, EntityIndex self) {
    start = transform.placement();
    attachment = {std::nullopt, start};
    if (parentEntity) {
        attachment = {parentEntity->attachment.carrier, parentEntity->attachment.local * start};
        start = parentEntity->start * start;
    }
    if (!components->hasMembers()) return;
    const Vec3 scale{glm::length(start.x), glm::length(start.y), glm::length(start.z)};
    attachment = {self, components->spawner ? AffineTransform{} : AffineTransform::from({}, {}, scale)};
}

std::optional<EntityIndex> ResolvedScene::counterpartOf(EntityIndex entity, const ResolvedScene& other) const {
    if (const std::optional<EntityIndex> same = find(other.entities[entity].id)) return same;
    for (const ResolvedEntity& candidate :
         std::ranges::equal_range(entities, other.entities[entity].seedId, {}, &ResolvedEntity::seedId))
        if (!other.find(candidate.id)) return EntityIndex(&candidate - entities.data());
    return std::nullopt;
}

std::vector<EntityIndex> ResolvedScene::formedBy(const ResolvedEntity& entity) const {
    std::vector<EntityIndex> shapes;
    if (const std::optional<Behavior>& behavior = entity->behavior)
        for (const Item<GoalBase>& goal : behavior->goals)
            if (goal.descriptor().key == "form")
                if (const auto shape = lookUp(entity, goal.textOf(TextKind::Entity))) shapes.push_back(*shape);
    return shapes;
}

}  // namespace covey
