#pragma once

#include <functional>

#include "core/drawing/image.h"

namespace covey {

/// In pixels across. Larger ones are refused.
inline constexpr int largestPanorama = 16384;
inline constexpr std::uintmax_t mostPanoramaBytes = std::uintmax_t{512} << 20U;

/// An equirectangular picture of linear light. Its middle is toward +X, and +Z is to the right of that.
struct Panorama {
    Image image;   ///< In half floats, and at most 8192 pixels across.
    Image coarse;  ///< In floats, which hold any sun, and at most 256 pixels across.
};

/// Takes a picture of linear light as it is decoded: first its size, and then each row from the top.
struct RowSink {
    std::function<void(glm::ivec2 size)> begin;
    std::function<void(int row, std::span<const Vec3> pixels)> add;
};

inline Problem imageTooLarge(int largest) {
    return {"", "the image is empty, or past the limit of " + std::to_string(largest) + " pixels across"};
}

/// It refuses a picture that is more than `largest` pixels across from its header.
using LightDecoder = std::optional<Problem> (*)(std::string_view bytes, int largest, const RowSink& sink);

inline bool isRadiance(std::string_view bytes) { return bytes.starts_with("#?"); }
/// The LightDecoder of Radiance's .hdr files.
std::optional<Problem> decodeRadiance(std::string_view bytes, int largest, const RowSink& sink);

Loaded<Panorama> decodePanorama(std::string_view bytes, LightDecoder decoder);
/// The picture as a Radiance file, scaled down to at most `largest` pixels across.
Result<std::string> reencodedAsRadiance(std::string_view bytes, LightDecoder decoder, int largest);

}  // namespace covey
