#pragma once

#include "core/io/export/bake/bake.h"
#include "core/io/export/gltf/glb_clip.h"

namespace covey {

/// Adds a camera or a light with its node, and animates whatever changes. Returns the node's index.
std::size_t addGlbCameraOrLight(const Bake& baked, const Bake::CameraOrLightTrack& track, Value node, GlbFile& file,
                                GlbClip& clip);

}  // namespace covey
