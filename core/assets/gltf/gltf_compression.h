#pragma once

#include <tiny_gltf.h>

namespace covey {

/// Unpacks what meshopt and Draco have compressed into new buffers, so that the rest of the reader sees a plain file.
/// The file has been through `screenedGltf`. Each size is checked before the memory is taken. It throws a GltfFault.
void decompress(tinygltf::Model& file);

}  // namespace covey
