#pragma once

#include <QImage>
#include "app/files/export_job.h"

namespace covey {

/// Draws the run at a time in seconds, which never goes back. A null image is a failure.
using DrawFrame = std::function<QImage(double seconds)>;

bool hasFfmpeg();

/// Writes an .mp4 with the scene's sound or, for NAME.png, NAME-0000.png and so on, numbered from time 0. Each frame
/// that begins in the job's range is shown, so pieces join up. It blocks, and needs a QThread.
Result<ExportReport> writeMovie(const ExportJob& job, QSize size, const QString& path, const DrawFrame& draw,
                                const Progress& progress);

}  // namespace covey
