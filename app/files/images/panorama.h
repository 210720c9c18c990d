#pragma once

#include <QImage>

#include "core/assets/asset_store.h"

namespace covey {

/// In pixels across. Larger ones are refused.
inline constexpr int largestPanorama = 16384;

/// An equirectangular picture of linear light. Its middle is toward +X, and +Z is to the right of that.
struct Panorama {
    QImage image;   ///< In half floats, and at most 8192 pixels across.
    QImage coarse;  ///< In floats, which hold any sun, and at most 256 pixels across.
};

/// Reads a Radiance .hdr or an OpenEXR file.
Loaded<Panorama> panoramaFile(AssetStore& assets, const std::string& path);

}  // namespace covey
