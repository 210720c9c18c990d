#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include <QString>

#include "core/assets/asset_store.h"
#include "core/scene/scene.h"

namespace covey {

/// The absolute paths of the files that a scene names, and of those that its models do.
std::set<std::string> assetFilesOf(const Scene& scene, AssetStore& assets);

/// The files that a job reads. Whatever writes a file asks this first, since no output may replace one of them.
class UsedFiles {
public:
    UsedFiles() = default;
    /// The scene's assets, and the default sound bank. `scenePath` is empty if the scene has no file, or is what is
    /// being written.
    UsedFiles(const Scene& scene, AssetStore& assets, const QString& scenePath = {});

    void addAssetsOf(const Scene& scene, AssetStore& assets);
    /// `role` is what a message calls the file, such as "the recorded input". An empty path adds nothing.
    void add(const QString& path, const std::string& role);

    /// An error if the path leads to one of them, by whatever links, dots or case of letters.
    std::optional<Problem> refusalOf(const QString& output) const;

private:
    struct Use {
        std::string role;
        std::optional<FileStamp> stamp;  ///< Nothing if the file is missing.
    };

    std::map<QString, Use> uses_;  ///< By `realPathOf`.
};

}  // namespace covey
