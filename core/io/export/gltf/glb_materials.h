#pragma once

#include "core/assets/material.h"
#include "core/io/export/bake/baked_look.h"
#include "core/io/export/gltf/glb_clip.h"

namespace covey {

/// Returns its index, which is that of an equal one if the file has one. Its images are PNGs or JPEGs, and its `glow`
/// has become part of its emission.
std::size_t addGlbMaterial(const Material& material, GlbFile& file, const Value& extras = {});

/// One of a mesh's materials in a look, for a program that gives each instance its own color. Its `extras` say whether
/// that multiplies the base color, and the emission.
std::size_t addGlbMaterialToTint(const Material& own, const BakedLook& look, GlbFile& file);

/// Colors as 0xRRGGBB, by the moment from which each holds. The first holds from the start.
using ColorTrack = std::map<std::size_t, std::uint32_t>;

/// One of a mesh's materials in a look and a color. What changes of those is animated.
std::size_t addGlbMaterial(const Material& own, const BakedLook& look, const ColorTrack& colors,
                           const SampleTimes& sampleTimes, GlbFile& file, GlbClip& clip);

}  // namespace covey
