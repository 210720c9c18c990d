#include "core/scene/scene.h"

namespace covey {

const Entity* Scene::find(std::string_view id) const {
    for (const Entity& entity : entities)
        if (entity.id() == id) return &entity;
    return nullptr;
}

}  // namespace covey
