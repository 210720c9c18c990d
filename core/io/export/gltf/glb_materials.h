#pragma once

#include "core/assets/material.h"
#include "core/io/export/gltf/glb_file.h"

namespace covey {

/// Returns its index, which is that of an equal one if the file has one. Its images are PNGs or JPEGs, and its `glow`
/// has become part of its emission.
std::size_t addGlbMaterial(const Material& material, GlbFile& file);

}  // namespace covey
