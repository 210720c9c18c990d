#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/scene/resolve/entity_links.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

struct TypedEntity {
    std::shared_ptr<const Components> components;
    std::uint64_t startKey = 0;
    std::shared_ptr<const Value> written;
    std::uint64_t motionKey = 0;
    std::shared_ptr<const std::vector<PropertyUse>> propertyUses;
    bool isSpawned = false;  ///< Whether it is a template that an action spawns.
};

/// Fills `scene` with the entities that run, placed under their parents, and with their templates' riding children.
/// `links` and `entities` go by position in a Scene that has no errors.
void instantiate(const std::vector<EntityLinks>& links, const std::vector<TypedEntity>& entities, ResolvedScene& scene,
                 Problems& problems);

}  // namespace covey
