#pragma once

#include <QImage>
#include <QProcess>
#include <optional>
#include "core/base/problem.h"

namespace covey {

/// The path of the program ffmpeg; empty if it is not installed.
QString ffmpegProgram();

/// Feeds frames to ffmpeg, which writes them as H.264 that every player shows: 4:2:0, and tagged as sRGB.
class VideoEncoder {
public:
    /// Both sides of `size` are even, as 4:2:0 needs. `sound` is a WAV file, or empty.
    VideoEncoder(QSize size, double fps, const QString& sound, const QString& output);
    ~VideoEncoder();
    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;

    /// False once ffmpeg has stopped; `finish` says why.
    bool write(const QImage& frame);
    std::optional<Problem> finish();

private:
    QProcess ffmpeg_;
};

}  // namespace covey
