#pragma once

#include <QImage>
#include <optional>
#include "core/base/problem.h"

namespace covey {

/// In pixels across. Larger images are refused.
inline constexpr int largestImage = 8192;

/// Scaled down to at most `largest` pixels across. The decoders' remarks on a file that can be read
/// all the same, such as on its color profile, are dropped.
Result<QImage> decodeImage(const QByteArray& bytes, int largest,
                           QImage::Format format = QImage::Format_RGBA8888_Premultiplied);

/// Replaces the file in one step, or says why not.
std::optional<Problem> savePng(const QImage& image, const QString& path, bool keepsAlpha = false);

}  // namespace covey
