#pragma once

#include <cstddef>
#include <memory>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

struct ResolvedScene;

/// The most entities that can run, with the children that templates bring.
inline constexpr std::size_t maxEntities = 1'000'000;

/// Checks everything in the scene, and reports every problem with its field path.
Result<std::shared_ptr<const ResolvedScene>> resolve(const Scene& scene);

/// A valid scene, as written and as it runs.
struct LoadedScene {
    Scene scene;
    std::shared_ptr<const ResolvedScene> resolved;
    bool hadComments = false;
};

/// Parses and resolves.
Result<LoadedScene> loadScene(std::string_view text);

}  // namespace covey
