#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/scene/entity.h"

namespace covey {

inline constexpr std::string_view sceneFormat = "covey-scene";
inline constexpr int sceneVersion = 1;
/// The first step of a setting's field path, which no entity may take as its id.
inline constexpr std::string_view settingsId = "settings";
inline constexpr std::array<std::string_view, 4> topLevelKeys{"format", "version", settingsId, "entities"};

/// What the user wrote. Playing never changes it, and `resolve` says whether it is valid.
struct Scene {
    Value settings = Value::Object{};
    std::vector<Entity> entities;
    Value::Object unknownKeys;

    const Entity* find(std::string_view id) const;

    bool operator==(const Scene&) const = default;
};

}  // namespace covey
