#include "app/export/video_encoder.h"

#include <QStandardPaths>

namespace covey {
namespace {

/// Fedora's and some conda builds of ffmpeg come without it.
bool lacksLibx264() {
    QProcess listing;
    listing.start(ffmpegProgram(), {"-hide_banner", "-encoders"}, QIODevice::ReadOnly);
    listing.closeWriteChannel();
    return listing.waitForFinished() && listing.exitCode() == 0 && !listing.readAllStandardOutput().contains("libx264");
}

}  // namespace

QString ffmpegProgram() {
    QString program = QStandardPaths::findExecutable("ffmpeg");
#ifdef Q_OS_MACOS
    // A program that Finder starts has neither Homebrew's folder nor MacPorts' on its PATH.
    if (program.isEmpty())
        program = QStandardPaths::findExecutable("ffmpeg", {"/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"});
#endif
    return program;
}

VideoEncoder::VideoEncoder(QSize size, double fps, const QString& sound, const QString& output) {
    QStringList arguments = QString("-v error -f rawvideo -pix_fmt rgb0 -s %1x%2 -r %3 -i -")
                                .arg(size.width())
                                .arg(size.height())
                                .arg(fps, 0, 'g', 12)
                                .split(' ');
    if (!sound.isEmpty()) arguments << "-i" << "file:" + sound << "-c:a" << "aac" << "-b:a" << "192k";
    // The tags go on the frames, because ffmpeg 9 ignores those of the output.
    arguments << "-vf"
              << "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
                 "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
              << QString("-c:v libx264 -crf 17 -movflags +faststart").split(' ') << "file:" + output;
    ffmpeg_.start(ffmpegProgram(), arguments);
    ffmpeg_.waitForStarted();
}

VideoEncoder::~VideoEncoder() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

bool VideoEncoder::write(const QImage& frame) {
    const QImage pixels = frame.convertToFormat(QImage::Format_RGBX8888);
    bool isFlowing = ffmpeg_.state() == QProcess::Running &&
                     ffmpeg_.write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes()) >= 0;
    while (isFlowing && ffmpeg_.bytesToWrite() > 0) isFlowing = ffmpeg_.waitForBytesWritten(-1);
    return isFlowing;
}

std::optional<Problem> VideoEncoder::finish() {
    ffmpeg_.closeWriteChannel();
    ffmpeg_.waitForFinished(-1);
    if (ffmpeg_.error() == QProcess::UnknownError && ffmpeg_.exitCode() == 0) return std::nullopt;
    const QString said = QString::fromLocal8Bit(ffmpeg_.readAllStandardError()).trimmed().right(400);
    if (said.contains("Unknown encoder 'libx264'") || lacksLibx264())
        return Problem{"", ffmpegProgram().toStdString() +
                               " was built without libx264, which video needs; install an ffmpeg that has it, or "
                               "export a PNG sequence, with a name that ends in .png"};
    return Problem{"", "ffmpeg failed: " + (said.isEmpty() ? ffmpeg_.errorString() : said).toStdString()};
}

}  // namespace covey
