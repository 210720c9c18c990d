#include "app/files/asset_watch.h"

#include <set>
#include <utility>
#include "app/files/model_files.h"
#include "core/assets/model.h"
#include "core/scene/rewrite_texts.h"

namespace covey {
namespace {

/// The absolute paths of the files that a scene names, and of those that its models do.
std::set<std::string> assetFilesOf(const Scene& scene) {
    std::set<std::string> paths;
    withAssetPaths(scene, [&](const std::string& path) {
        if (paths.insert(path).second && isModelFile(QString::fromStdString(path)))
            for (const std::string& sidecar : sidecarsOf(path)) paths.insert(sidecar);
        return path;
    });
    return paths;
}

}  // namespace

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
