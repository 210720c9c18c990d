#include "app/files/asset_watch.h"

#include <algorithm>
#include <utility>
#include "app/files/used_files.h"

namespace covey {

void AssetWatch::follow(const Scene& scene) {
    if (listed_ == scene) return;
    listed_ = scene;
    list();
}

bool AssetWatch::hasChanged(const Scene& scene) {
    follow(scene);
    if (std::ranges::all_of(stamps_, [](const auto& file) { return FileStamp::of(file.first) == file.second; }))
        return false;
    stamps_.clear();
    list();
    return true;
}

void AssetWatch::list() {
    const auto noted = std::exchange(stamps_, {});
    for (const std::string& path : assetFilesOf(listed_))
        stamps_[path] = noted.contains(path) ? noted.at(path) : FileStamp::of(path);
}

}  // namespace covey
