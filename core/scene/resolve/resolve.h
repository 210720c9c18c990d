#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

struct ResolvedScene;

/// The most entities that can run, with the children that templates bring.
inline constexpr std::size_t maxEntities = 1'000'000;

/// What was read for the last scene. With it, the next one costs less for each entity that is the same.
class ResolveCache {
public:
    struct Reading;
    std::unordered_map<const Value*, std::shared_ptr<const Reading>> readings;
};

/// Checks everything in the scene, and reports every problem with its field path.
/// The templates with the ids in `spawned` run as if an action spawned them.
Result<std::shared_ptr<const ResolvedScene>> resolve(const Scene& scene, ResolveCache* cache = nullptr,
                                                     const std::vector<std::string>& spawned = {});

/// A valid scene, as written and as it runs.
struct LoadedScene {
    Scene scene;
    std::shared_ptr<const ResolvedScene> resolved;
    bool hadComments = false;
    /// Where the files that it names are loaded. It is never null, and edits of a scene share it.
    std::shared_ptr<AssetStore> assets = std::make_shared<AssetStore>();
};

/// Parses and resolves.
Result<LoadedScene> loadScene(std::string_view text);

}  // namespace covey
