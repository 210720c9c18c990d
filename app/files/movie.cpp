#include "app/files/movie.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <cmath>
#include "app/files/staging.h"
#include "core/sim/plan.h"

namespace covey {
namespace {

class Encoder {
public:
    /// `sound` is a WAV file, or empty.
    Encoder(QSize size, double fps, const QString& sound, const QString& output) {
        QStringList arguments = QString("-v error -f rawvideo -pix_fmt rgb0 -s %1x%2 -r %3 -i -")
                                    .arg(size.width())
                                    .arg(size.height())
                                    .arg(fps, 0, 'g', 12)
                                    .split(' ');
        if (!sound.isEmpty()) arguments << "-i" << "file:" + sound << "-c:a" << "aac" << "-b:a" << "192k";
        // Every player shows 4:2:0, but it needs even sides.
        const bool isEven = size.width() % 2 == 0 && size.height() % 2 == 0;
        arguments
            << QString(
                   "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                   "-c:v libx264 -crf 17 -movflags +faststart -pix_fmt")
                   .split(' ')
            << (isEven ? "yuv420p" : "yuv444p") << "file:" + output;
        ffmpeg_.start("ffmpeg", arguments);
        ffmpeg_.waitForStarted();
    }
    ~Encoder() {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;

    bool write(const QImage& frame) {
        const QImage pixels = frame.convertToFormat(QImage::Format_RGBX8888);
        bool isSound = ffmpeg_.state() == QProcess::Running &&
                       ffmpeg_.write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes()) >= 0;
        while (isSound && ffmpeg_.bytesToWrite() > 0) isSound = ffmpeg_.waitForBytesWritten(-1);
        return isSound;
    }

    std::optional<Problem> finish() {
        ffmpeg_.closeWriteChannel();
        ffmpeg_.waitForFinished(-1);
        if (ffmpeg_.error() == QProcess::UnknownError && ffmpeg_.exitCode() == 0) return std::nullopt;
        const QString said = QString::fromLocal8Bit(ffmpeg_.readAllStandardError()).trimmed().right(400);
        return Problem{"", "ffmpeg failed: " + (said.isEmpty() ? ffmpeg_.errorString() : said).toStdString()};
    }

private:
    QProcess ffmpeg_;
};

/// Numbered from time 0.
struct FrameRange {
    explicit FrameRange(const ExportJob& job) {
        const double tickRate = job.plan->scene->settings.tickRate;
        fps = job.range.fps.value_or(tickRate);
        const auto frameAt = [&](std::int64_t tick) {
            return std::int64_t(std::ceil(double(tick) / tickRate * fps - 1e-6));
        };
        first = frameAt(job.range.from);
        count = frameAt(job.range.last) - first;
    }

    double fps;
    std::int64_t first;
    std::int64_t count;
};

/// Until `take` returns false.
Result<ExportReport> eachFrame(const FrameRange& frames, const DrawFrame& draw, const Progress& progress,
                               const std::function<bool(std::int64_t number, const QImage&)>& take) {
    for (std::int64_t done = 0; done < frames.count; ++done) {
        const QImage image = draw(double(frames.first + done) / frames.fps);
        if (!progress(double(done + 1) / double(frames.count))) return ExportReport{.isCancelled = true};
        if (image.isNull())
            return Problem{"", "a frame could not be drawn; it may be too large for the graphics driver"};
        if (!take(frames.first + done, image)) return Problem{"", "a frame could not be written; is the disk full?"};
    }
    return ExportReport{};
}

Result<ExportReport> writeVideo(const ExportJob& job, QSize size, const QString& path, const DrawFrame& draw,
                                const Progress& progress) {
    const QString sound = job.plan->audible.empty() ? QString() : path + ".wav";
    if (!sound.isEmpty()) {
        Result<ExportReport> mixed = exportScene(job, sound, [&](double /*share*/) { return progress(0); });
        if (!mixed || mixed->isCancelled) return mixed;
    }
    const FrameRange frames(job);
    Encoder encoder(size, frames.fps, sound, path);
    Result<ExportReport> report = eachFrame(
        frames, draw, progress, [&](std::int64_t /*number*/, const QImage& image) { return encoder.write(image); });
    if (report && report->isCancelled) return report;
    if (const std::optional<Problem> failure = encoder.finish()) return *failure;
    if (!sound.isEmpty()) QFile::remove(sound);
    return report;
}

Result<ExportReport> writePictures(const ExportJob& job, const QString& path, const DrawFrame& draw,
                                   const Progress& progress) {
    const QString stem = path.left(path.lastIndexOf('.'));
    Result<ExportReport> report =
        eachFrame(FrameRange(job), draw, progress, [&](std::int64_t number, const QImage& image) {
            return image.convertToFormat(QImage::Format_RGB32)
                .save(stem + '-' + QString::number(number).rightJustified(4, '0') + ".png");
        });
    if (report && !job.plan->audible.empty()) report->leftOut.emplace_back("the sound; export it as a .wav");
    return report;
}

}  // namespace

bool hasFfmpeg() { return !QStandardPaths::findExecutable("ffmpeg").isEmpty(); }

Result<ExportReport> writeMovie(const ExportJob& job, QSize size, const QString& path, const DrawFrame& draw,
                                const Progress& progress) {
    const bool isVideo = !path.endsWith(".png", Qt::CaseInsensitive);
    if (isVideo && !hasFfmpeg())
        return Problem{
            "",
            "video needs the program ffmpeg, which is not installed; a name that ends in .png gives pictures instead"};
    if (FrameRange(job).count < 1) return Problem{"", "no frame begins in this range"};
    const QFileInfo file(path);
    const Staging staging(file.absolutePath());
    if (!QFileInfo(file.absolutePath()).isDir()) return Problem{"", "there is no such folder"};
    if (const std::optional<Problem> failure = staging.failure()) return *failure;
    const QString staged = staging.pathOf(file.fileName());
    Result<ExportReport> report =
        isVideo ? writeVideo(job, size, staged, draw, progress) : writePictures(job, staged, draw, progress);
    if (!report || report->isCancelled) return report;
    if (const std::optional<Problem> failure = staging.commit()) return *failure;
    return report;
}

}  // namespace covey
