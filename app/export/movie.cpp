#include "app/export/movie.h"

#include <cmath>

#include <QDir>

#include "app/export/staging.h"
#include "app/export/video_encoder.h"
#include "app/files/images/exr_codec.h"
#include "app/files/images/image_codec.h"

namespace covey {
namespace {

/// Numbered from time 0.
struct FrameRange {
    FrameRange(const BakeRange& range, double tickRate) : fps(range.fps.value_or(tickRate)) {
        const auto frameAt = [&](std::int64_t tick) {
            return std::int64_t(std::ceil(double(tick) / tickRate * fps - 1e-6));
        };
        first = frameAt(range.from);
        count = frameAt(range.last) - first;
    }

    bool has(std::int64_t number) const { return number >= first && number < first + count; }

    double fps;
    std::int64_t first;
    std::int64_t count;
};

using TakeFrame = std::function<std::optional<Problem>(std::int64_t number, const MovieFrame&)>;

QString pathOfFrame(const QString& path, std::int64_t number) {
    return path.left(path.lastIndexOf('.')) + '-' + QString::number(number).rightJustified(4, '0') +
           path.right(4).toLower();
}

/// The numbers of a sequence's frames that are on the disk.
std::set<std::int64_t> framesOnDisk(const QString& path) {
    std::set<std::int64_t> numbers;
    for (const QString& name :
         QFileInfo(path).dir().entryList({"*-*" + path.right(4)}, QDir::Files | QDir::Hidden, QDir::Unsorted))
        if (const std::int64_t number = name.chopped(4).section('-', -1).toLongLong();
            QFileInfo::exists(pathOfFrame(path, number)))
            numbers.insert(number);
    return numbers;
}

/// They stay, because they may be another piece of the same shot.
std::optional<Problem> warningOfOtherFrames(const QString& path, const FrameRange& frames) {
    std::set<std::int64_t> others = framesOnDisk(path);
    std::erase_if(others, [&](std::int64_t number) { return frames.has(number); });
    if (others.empty()) return std::nullopt;
    const auto nameOf = [&](std::int64_t number) { return QFileInfo(pathOfFrame(path, number)).fileName(); };
    const QString which = others.size() == 1 ? "1 older frame, " + nameOf(*others.begin())
                                             : QString::number(others.size()) + " older frames, between " +
                                                   nameOf(*others.begin()) + " and " + nameOf(*others.rbegin());
    return Problem{"",
                   "the sequence still has " + which.toStdString() +
                       ", from an earlier export; delete what is not another piece of this shot",
                   Severity::Warning};
}

Result<ExportReport> eachFrame(const FrameRange& frames, const DrawFrame& draw, const Progress& progress,
                               const TakeFrame& take) {
    for (std::int64_t done = 0; done < frames.count; ++done) {
        const MovieFrame frame = draw(double(frames.first + done) / frames.fps);
        if (!goesOn(progress, double(done + 1) / double(frames.count))) return ExportReport{.isCancelled = true};
        if (frame.image.isNull()) return frame.fault.value_or(undrawnFrame());
        if (const std::optional<Problem> failure = take(frames.first + done, frame)) return *failure;
    }
    return ExportReport{};
}

Result<ExportReport> writeVideo(const ExportJob& job, const FrameRange& frames, QSize size, const QString& path,
                                const DrawFrame& draw, const Progress& progress) {
    const QString sound = job.scene.resolved->isAudible() ? path + ".wav" : QString();
    if (!sound.isEmpty()) {
        Result<ExportReport> mixed = exportScene(job, sound, [&](double /*share*/) { return goesOn(progress, 0); });
        if (!mixed || mixed->isCancelled) return mixed;
    }
    VideoEncoder encoder(size, frames.fps, sound, path);
    Result<ExportReport> report =
        eachFrame(frames, draw, progress, [&](std::int64_t /*number*/, const MovieFrame& frame) {
            return encoder.write(frame.image) ? std::nullopt : encoder.finish();
        });
    if (!report || report->isCancelled) return report;
    if (const std::optional<Problem> failure = encoder.finish()) return *failure;
    if (!sound.isEmpty()) QFile::remove(sound);
    return report;
}

Result<ExportReport> writePictures(const ExportJob& job, const FrameRange& frames, bool isTransparent,
                                   const QString& path, const DrawFrame& draw, const Progress& progress) {
    Result<ExportReport> report = eachFrame(frames, draw, progress, [&](std::int64_t number, const MovieFrame& frame) {
        return saveFrame(frame, pathOfFrame(path, number), isTransparent);
    });
    if (report && job.scene.resolved->isAudible()) report->leftOut.emplace_back("the sound; export it as a .wav");
    return report;
}

}  // namespace

std::optional<Problem> saveFrame(const MovieFrame& frame, const QString& path, bool isTransparent) {
    return isExrPath(path) ? saveExr(frame.image, frame.depths, path) : savePng(frame.image, path, isTransparent);
}

QSize frameSizeOf(const QString& path, QSize wanted) {
    return isSequence(path) ? wanted : wanted + QSize(wanted.width() % 2, wanted.height() % 2);
}

QStringList filesReplacedByMovie(const QString& path, const BakeRange& range, double tickRate) {
    if (!isSequence(path)) return QFileInfo::exists(path) ? QStringList{path} : QStringList();
    const FrameRange frames(range, tickRate);
    QStringList files;
    for (const std::int64_t number : framesOnDisk(path))
        if (frames.has(number)) files << pathOfFrame(path, number);
    return files;
}

Result<ExportReport> writeMovie(const ExportJob& job, QSize wanted, bool isTransparent, const QString& path,
                                const DrawFrame& draw, const Progress& progress) {
    if (!isSequence(path) && ffmpegProgram().isEmpty())
        return Problem{
            "",
            "video needs the program ffmpeg, which is not installed; a name that ends in .png gives pictures instead"};
    const double tickRate = job.scene.resolved->settings.tickRate;
    const FrameRange frames(job.range, tickRate);
    if (frames.count < 1) return Problem{"", "no frame begins in this range"};
    for (const QString& replaced : filesReplacedByMovie(path, job.range, tickRate))
        if (const std::optional<Problem> refusal = job.used.refusalOf(replaced)) return *refusal;
    const QFileInfo file(path);
    if (!QFileInfo(file.path()).isDir()) return Problem{"", "there is no such folder"};
    const Staging staging(file.path());
    if (const std::optional<Problem> failure = staging.failure()) return *failure;
    const QString staged = staging.pathOf(file.fileName());
    const QSize size = frameSizeOf(path, wanted);
    Result<ExportReport> report = isSequence(path) ? writePictures(job, frames, isTransparent, staged, draw, progress)
                                                   : writeVideo(job, frames, size, staged, draw, progress);
    if (!report || report->isCancelled) return report;
    if (const std::optional<Problem> failure = staging.commit()) return *failure;

    if (const std::optional<Problem> skip = warningOfLoopFrames(job)) report->warnings.push_back(*skip);
    if (size != wanted)
        report->warnings.push_back({"",
                                    "the video is " + std::to_string(size.width()) + 'x' +
                                        std::to_string(size.height()) + ", because players need even sides",
                                    Severity::Warning});
    if (const std::optional<Problem> older = isSequence(path) ? warningOfOtherFrames(path, frames) : std::nullopt)
        report->warnings.push_back(*older);
    return report;
}

}  // namespace covey
