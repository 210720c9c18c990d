#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/assets/asset_store.h"
#include "core/scene/scene.h"

namespace covey {

/// Notices when a scene's assets change on disk. It is polled.
class AssetWatch {
public:
    /// Notes the files that are new to it as they are now. Call it when a scene takes a file, since a change between
    /// that and the next poll would be missed.
    void follow(const Scene& scene, AssetStore& assets);
    /// Whether any has changed, come or gone since it was noted.
    bool hasChanged(const Scene& scene, AssetStore& assets);

private:
    void list(AssetStore& assets);

    Scene listed_;
    std::map<std::string, std::optional<FileStamp>> stamps_;
};

}  // namespace covey
