#include "app/render/render_snapshot.h"

#include "app/files/images/images.h"
#include "app/render/qt_types.h"

namespace covey {

RenderSnapshot::RenderSnapshot(std::shared_ptr<const DrawList> drawList, View seenIn, const PackingOptions& options,
                               const std::vector<std::string>& hiddenIds, const RenderSnapshot* earlier)
    : PackedScene(std::move(drawList), std::move(seenIn), options, hiddenIds, qtImageDecoder(), earlier) {
    const auto taken = [](std::vector<InstanceRow>& rows) { return bytesOf(std::exchange(rows, {})); };
    for (MeshBatch& batch : meshes.batches) batchRows.push_back(taken(batch.rows));
    std::ranges::transform(particles.passes, particleRows.begin(), taken);
}

}  // namespace covey
