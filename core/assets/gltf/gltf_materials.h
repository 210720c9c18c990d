#pragma once

#include <set>

#include "core/assets/gltf/gltf_file.h"

namespace covey {

struct GltfMaterial {
    Material material;
    std::vector<int> uvSets;  ///< By `Texture::uvSet`, the file's number of that set.
};

/// Adds a warning for each thing that is left out. It throws a GltfFault.
GltfMaterial materialOf(const GltfFile& file, const tinygltf::Material& source, std::set<std::string>& warnings);

}  // namespace covey
