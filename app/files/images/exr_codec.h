#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <QImage>

#include "core/base/math/vec.h"
#include "core/base/problem.h"

namespace covey {

/// Takes a picture of linear light as it is decoded: first its size, and then each row from the top.
struct RowSink {
    std::function<void(QSize size)> begin;
    std::function<void(int row, std::span<const Vec3> pixels)> add;
};

inline Problem imageTooLarge(int largest) {
    return {"", "the image is empty, or past the limit of " + std::to_string(largest) + " pixels across"};
}

inline bool isExr(std::string_view bytes) { return bytes.starts_with("\x76\x2f\x31\x01"); }
/// One that is more than `largest` pixels across is refused from its header.
std::optional<Problem> decodeExr(std::string_view bytes, int largest, const RowSink& sink);

/// `image` is in half floats, and premultiplied. `depth` has a number for each pixel, and becomes the channel Z.
/// Replaces the file in one step, or says why not.
std::optional<Problem> saveExr(const QImage& image, std::span<const float> depth, const QString& path);

}  // namespace covey
