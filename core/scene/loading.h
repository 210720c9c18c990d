#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/cache/cache_file.h"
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
/// The other way. It stays as it is if no relative path leads there.
std::string assetPathRelativeTo(const std::string& folder, const std::string& path);

/// Parses and resolves, with each asset where `locate` says that it is.
Result<LoadedScene> loadSceneWithAssets(std::string_view text,
                                        const std::function<std::string(const std::string& asset)>& locate);

/// Where a locked entity's members are.
struct LockedTrack {
    std::shared_ptr<const CacheFile> file;
    std::size_t track = 0;

    const CacheTrack& description() const { return file->description().tracks[track]; }
};

/// For an entity that `isLocked`.
Result<LockedTrack> lockedTrackOf(const ResolvedEntity& entity, AssetStore& assets);

/// A mistake for each locked take whose cache cannot be used. It reads only their descriptions, unless it `readsAll`.
Problems cacheFaults(const ResolvedScene& scene, AssetStore& assets, bool readsAll = false);
/// An error for each file that the motion depends on and that cannot be used: a mesh obstacle, a model to form, a
/// model that gives a walker its height, or a cache.
Problems missingMotionFiles(const ResolvedScene& scene, AssetStore& assets);
/// A warning for each locked take that does not cover the scene's time, or that has the entity's layers in it already.
Problems adviceOnCaches(const ResolvedScene& scene, AssetStore& assets);

}  // namespace covey
