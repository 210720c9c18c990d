#pragma once

#include "core/drawing/sky/panorama.h"

namespace covey {

/// Reads a Radiance .hdr or an OpenEXR file.
Loaded<Panorama> panoramaFile(AssetStore& assets, const std::string& path);
/// The LightDecoder of either kind.
std::optional<Problem> decodeLight(std::string_view bytes, int largest, const RowSink& sink);

}  // namespace covey
