#include "app/files/asset_watch.h"

#include <algorithm>
#include <utility>

#include "app/files/used_files.h"

namespace covey {

void AssetWatch::follow(const Scene& scene, AssetStore& assets) {
    if (listed_ == scene) return;
    listed_ = scene;
    list(assets);
}

bool AssetWatch::hasChanged(const Scene& scene, AssetStore& assets) {
    follow(scene, assets);
    if (std::ranges::all_of(stamps_, [](const auto& file) { return FileStamp::of(file.first) == file.second; }))
        return false;
    stamps_.clear();
    list(assets);
    return true;
}

void AssetWatch::list(AssetStore& assets) {
    const auto noted = std::exchange(stamps_, {});
    for (const std::string& path : assetFilesOf(listed_, assets))
        stamps_[path] = noted.contains(path) ? noted.at(path) : FileStamp::of(path);
}

}  // namespace covey
