#pragma once

#include <assimp/scene.h>

#include "app/convert/source_files.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// Its nodes, meshes, skins, cameras and clips, in meters with +Y up. `path` is its file's. It throws a
/// ConversionFault.
GlbFile glbOfScene(const aiScene& scene, const std::string& path, ConversionNotes& notes);

}  // namespace covey
