#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <QImage>

#include "core/drawing/sky/panorama.h"

namespace covey {

inline bool isExr(std::string_view bytes) { return bytes.starts_with("\x76\x2f\x31\x01"); }
/// A LightDecoder.
std::optional<Problem> decodeExr(std::string_view bytes, int largest, const RowSink& sink);

/// `image` is in half floats, and premultiplied. `depth` has a number for each pixel, and becomes the channel Z.
/// Replaces the file in one step, or says why not.
std::optional<Problem> saveExr(const QImage& image, std::span<const float> depth, const QString& path);
/// A file of RGBA in 32-bit floats, which keeps every bit. The texels are whole rows, from the top.
std::string exrOfFloats(std::span<const glm::vec4> texels, std::size_t width);

}  // namespace covey
