#include "app/files/asset_watch.h"

#include <set>
#include "app/files/model_files.h"
#include "core/assets/model.h"
#include "core/scene/rewrite_texts.h"

namespace covey {

std::vector<std::string> assetFilesOf(const Scene& scene) {
    std::set<std::string> paths;
    withAssetPaths(scene, [&](const std::string& path) {
        if (!paths.insert(path).second || !isModelFile(QString::fromStdString(path))) return path;
        if (const Loaded<Model> model = modelFile(path))
            for (const auto& [sidecar, stamp] : (*model)->sidecars) paths.insert(sidecar);
        return path;
    });
    return {paths.begin(), paths.end()};
}

bool AssetWatch::hasChanged(const Scene& scene) {
    const bool hasChanged =
        std::ranges::any_of(stamps_, [](const auto& file) { return FileStamp::of(file.first) != file.second; });
    if (!hasChanged && listed_ == scene) return false;
    listed_ = scene;
    stamps_.clear();
    for (const std::string& path : assetFilesOf(scene)) stamps_[path] = FileStamp::of(path);
    return hasChanged;
}

}  // namespace covey
