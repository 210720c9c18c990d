#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/scene/resolve/resolve.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

// The paths of assets are relative in a file and absolute in memory. All paths here are UTF-8.

inline constexpr std::uintmax_t maxSceneBytes = std::uintmax_t{256} << 20U;

/// Absolute, and with links followed, as the system follows them for "..". An empty path is the working folder.
std::string realFolder(const std::string& path);
std::string realFolderOfFile(const std::string& path);
/// Where an asset is, for a scene in this folder. Either kind of slash parts its path.
std::string assetPathFrom(const std::string& folder, std::string asset);

/// Parses and resolves, with each asset where `locate` says that it is.
Result<LoadedScene> loadSceneWithAssets(std::string_view text,
                                        const std::function<std::string(const std::string& asset)>& locate);

/// An error for each mesh obstacle whose file cannot be used.
Problems missingObstacles(const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
