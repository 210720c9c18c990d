#include "core/api/moves.h"

#include <ranges>
#include <vector>
#include "core/schema/value.h"

namespace covey {
namespace {

void setTransform(ResolvedEntity& entity, const Transform& transform) {
    auto components = std::make_shared<Components>(*entity.components);
    components->transform = transform;
    entity.components = std::move(components);
    // An animated entity is read from this again in each tick.
    auto written = std::make_shared<Value>(*entity.written);
    for (const auto& [key, v] : {std::pair{"position", transform.position}, std::pair{"rotation", transform.rotation}})
        written->edit("transform").edit(key) = Value::Array{v.x, v.y, v.z};
    entity.written = std::move(written);
}

}  // namespace

std::shared_ptr<const ResolvedScene> withMoves(const std::shared_ptr<const ResolvedScene>& scene, const Moves& moves,
                                               const ResolvedScene* before) {
    if (moves.empty()) return scene;
    auto moved = std::make_shared<ResolvedScene>(*scene);
    std::vector<ResolvedEntity>& entities = moved->entities;
    std::vector<bool> isMoved(entities.size());
    for (const auto& [id, transform] : moves) {
        const std::optional<EntityIndex> index = moved->find(id);
        if (!index || entities[*index]->hasMembers()) continue;
        Transform own = transform;
        own.scale = entities[*index]->transform.value_or(Transform{}).scale;
        setTransform(entities[*index], own);
        isMoved[*index] = true;
    }

    std::vector<bool> isPlaced(entities.size());
    std::vector<EntityIndex> unplaced;
    for (EntityIndex last = 0; last < entities.size(); ++last) {
        unplaced.clear();
        for (std::optional<EntityIndex> at = last; at && !isPlaced[*at]; at = entities[*at].parent)
            unplaced.push_back(*at);
        for (const EntityIndex index : std::views::reverse(unplaced)) {
            ResolvedEntity& entity = entities[index];
            isPlaced[index] = true;
            isMoved[index] = isMoved[index] || (entity.parent && isMoved[*entity.parent]);
            if (!isMoved[index]) continue;
            entity.placeUnder(entity.parent ? &entities[*entity.parent] : nullptr, index);
            if (before && before->entities[index].mount.local != entity.mount.local)
                entity.mount.localBefore = before->entities[index].mount.local;
        }
    }
    return moved;
}

}  // namespace covey
