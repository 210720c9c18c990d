#pragma once

#include <functional>

#include <QImage>
#include <QStringList>
#include "app/export/export_job.h"

namespace covey {

// A movie is an .mp4 with the scene's sound or, for NAME.png or NAME.exr, the sequence NAME-0000.png and so on,
// numbered from time 0.

struct MovieFrame {
    QImage image;                  ///< sRGB bytes with straight alpha or, for EXR, premultiplied linear half floats.
    std::vector<float> depths;     ///< For EXR, in meters, row by row.
    std::optional<Problem> fault;  ///< What has made the run's motion wrong. It then has no image.
};

inline bool isExrPath(const QString& path) { return path.endsWith(".exr", Qt::CaseInsensitive); }
inline bool isSequence(const QString& path) { return path.endsWith(".png", Qt::CaseInsensitive) || isExrPath(path); }
/// As a PNG or an EXR file, by the extension. A PNG has alpha only if it `isTransparent`.
std::optional<Problem> saveFrame(const MovieFrame& frame, const QString& path, bool isTransparent);
inline Problem undrawnFrame() {
    return {"", "a frame could not be drawn; it may be too large for the graphics driver"};
}

/// Draws the run at a time in seconds, which never goes back. A null image is a failure.
using DrawFrame = std::function<MovieFrame(double seconds)>;

/// The size at which its frames must be drawn. A video's sides are rounded up to even numbers.
QSize frameSizeOf(const QString& path, QSize wanted);

/// The files that are there now, and that a movie of this range would replace.
QStringList filesReplacedByMovie(const QString& path, const BakeRange& range, double tickRate);

/// Each frame that begins in the job's range is shown, so pieces join up. It blocks, and needs a QThread.
Result<ExportReport> writeMovie(const ExportJob& job, QSize wanted, bool isTransparent, const QString& path,
                                const DrawFrame& draw, const Progress& progress);

}  // namespace covey
