#pragma once

#include <map>
#include <optional>
#include <string>
#include "core/assets/file_cache.h"
#include "core/scene/scene.h"

namespace covey {

/// The absolute paths of the files that a scene names, and of those that its models do.
std::vector<std::string> assetFilesOf(const Scene& scene);

/// Notices when a scene's assets change on disk. It is polled.
class AssetWatch {
public:
    /// Whether any has changed, come or gone since the last call.
    bool hasChanged(const Scene& scene);

private:
    Scene listed_;
    std::map<std::string, std::optional<FileStamp>> stamps_;
};

}  // namespace covey
