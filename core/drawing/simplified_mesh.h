#pragma once

#include "core/drawing/gpu_mesh.h"

namespace covey {

/// A mesh with fewer triangles, for when it is small on the screen. It has the same sections, materials and clips.
struct SimplifiedMesh {
    float mostPixels = 0;  ///< Across. Up to this size no vertex is more than about a pixel and a half from its place.
    std::shared_ptr<const GpuMesh> mesh;
};

/// From the finest. Each has at most 60% of the triangles of the one before, so a simple mesh has none. They are made
/// once.
std::shared_ptr<const std::vector<SimplifiedMesh>> simplifiedMeshesOf(AssetStore& assets,
                                                                      const std::shared_ptr<const GpuMesh>& mesh);

}  // namespace covey
