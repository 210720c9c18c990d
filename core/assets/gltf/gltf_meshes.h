#pragma once

#include "core/assets/gltf/gltf_file.h"

namespace covey {

// These throw a GltfFault.

/// Of triangles, with weights mended and no material yet. `uvSets` are the file's numbers of at most two sets.
Model::Primitive primitiveOf(const GltfFile& file, const tinygltf::Primitive& source, std::span<const int> uvSets,
                             UnpackBudget& budget);

/// Those of EXT_mesh_gpu_instancing, if the node has any.
std::vector<AffineTransform> instancesOf(const GltfFile& file, const tinygltf::Node& node, UnpackBudget& budget);

}  // namespace covey
