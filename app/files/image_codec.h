#pragma once

#include <QImage>
#include <optional>
#include "core/base/problem.h"

namespace covey {

/// In pixels across. Larger images are refused.
inline constexpr int largestImage = 8192;

/// Premultiplied, and scaled down to at most `largest` pixels across. The decoders' remarks on a file that can be read
/// all the same, such as on its color profile, are dropped.
Result<QImage> decodeImage(const QByteArray& bytes, int largest);

/// Without alpha. Replaces the file in one step, or says why not.
std::optional<Problem> savePng(const QImage& image, const QString& path);

}  // namespace covey
