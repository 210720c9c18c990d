#pragma once

#include <QByteArray>

#include "core/drawing/packed_scene.h"

namespace covey {

/// A PackedScene whose rows have gone into Qt's own buffers, so that the window's thread copies none of them.
struct RenderSnapshot : PackedScene {
    RenderSnapshot(std::shared_ptr<const DrawList> drawList, View seenIn, const PackingOptions& options,
                   const std::vector<std::string>& hiddenIds, const RenderSnapshot* earlier);

    std::vector<QByteArray> batchRows;  ///< By batch.
    std::array<QByteArray, particlePasses> particleRows;
};

}  // namespace covey
