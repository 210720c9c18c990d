#pragma once

#include <functional>

#include <QImage>
#include <QStringList>
#include "app/export/export_job.h"

namespace covey {

// A movie is an .mp4 with the scene's sound or, for NAME.png, the sequence NAME-0000.png and so on, numbered from time
// 0.

/// Draws the run at a time in seconds, which never goes back. A null image is a failure.
using DrawFrame = std::function<QImage(double seconds)>;

/// The size at which its frames must be drawn. A video's sides are rounded up to even numbers.
QSize frameSizeOf(const QString& path, QSize wanted);

/// The files that are there now, and that a movie of this range would replace.
QStringList filesReplacedByMovie(const QString& path, const BakeRange& range, double tickRate);

/// Each frame that begins in the job's range is shown, so pieces join up. It blocks, and needs a QThread.
Result<ExportReport> writeMovie(const ExportJob& job, QSize wanted, const QString& path, const DrawFrame& draw,
                                const Progress& progress);

}  // namespace covey
