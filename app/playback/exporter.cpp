#include "app/playback/exporter.h"

#include <future>

#include <QColorSpace>
#include <QDir>

#include "app/export/binary_usd.h"
#include "app/export/movie.h"
#include "app/export/pack/pack.h"
#include "app/export/video_encoder.h"
#include "app/export/work_folder.h"
#include "core/scene/loading.h"

namespace covey {

QStringList Exporter::Order::replacedFiles() const {
    if (isFilmed(settings.exportFormat)) return filesReplacedByMovie(path, exportRangeOf(settings), settings.tickRate);
    QStringList files = filesOfExport(path);
    files.removeIf([](const QString& file) { return !QFileInfo(file).isFile(); });
    return files;
}

UsedFiles Exporter::Order::usedFiles() const {
    UsedFiles used(scene.scene, *scene.assets, QFileInfo(source).isAbsolute() ? source : QString());
    used.add(input, "the recorded input");
    return used;
}

QString Exporter::pathToPropose(const Order& order) {
    const UsedFiles used = order.usedFiles();
    const QString extension = extensionOf(order.settings.exportFormat);
    QString path = order.path;
    while (
        std::ranges::any_of(filesOfExport(path), [&](const QString& file) { return used.refusalOf(file).has_value(); }))
        path.insert(path.size() - extension.size(), "-export");
    return path;
}

void Exporter::ifSafe(const Order& order, Consent consent, const std::function<void()>& then) const {
    const UsedFiles used = order.usedFiles();
    const QStringList replaced = order.replacedFiles();
    for (const QString& path : replaced) {
        if (const std::optional<Problem> refusal = used.refusalOf(path)) {
            prompt_->report(tr("“%1” was not exported").arg(QFileInfo(order.path).fileName()), {*refusal});
            return;
        }
    }
    if (replaced.isEmpty() || consent == Consent::AllFiles ||
        (consent == Consent::NamedFile && replaced == QStringList{order.path})) {
        then();
        return;
    }
    const auto nameOf = [](const QString& path) { return QFileInfo(path).fileName(); };
    QStringList names;
    for (const QString& path : replaced) names << nameOf(path);
    prompt_->ask(
        replaced.size() == 1 || !isFilmed(order.settings.exportFormat)
            ? tr("Replace “%1”?").arg(names.join("”, “"))
            : tr("Replace “%1” to “%2”?").arg(names.front(), names.back()),
        tr("The export would replace what is now in %1.")
            .arg(QDir::toNativeSeparators(replaced.size() == 1 ? replaced.front() : QFileInfo(order.path).path())),
        {{tr("Replace"), then}, {tr("Cancel"), {}}});
}

Exporter::~Exporter() {
    isCancelled_ = true;
    if (thread_) thread_->wait();
}

bool Exporter::isFilmed(ExportKind kind) {
    return kind == ExportKind::Video || kind == ExportKind::Pictures || kind == ExportKind::Exr;
}

void Exporter::start(const Order& order) {
    if (thread_) return;
    path_ = order.path;
    isSequence_ = isFilmed(order.settings.exportFormat) && isSequence(order.path);
    share_ = 0;
    isCancelled_ = false;
    if (isFilmed(order.settings.exportFormat)) {
        Settings settings = order.settings;
        const QSize size = frameSizeOf(order.path, {settings.exportWidth, settings.exportHeight});
        std::tie(settings.exportWidth, settings.exportHeight) = std::pair(size.width(), size.height());
        settings.exportTransparent = settings.exportTransparent && isSequence(order.path);
        filmedRun_ = std::make_unique<PlaybackController>(Transport::Mode::Showing, order.scene.assets);
        offlineRenderer_ = std::make_unique<OfflineRenderer>(*filmedRun_, settings, isExrPath(order.path));
        filmedRun_->open(order.scene, order.log);
        setProperty("lastFrame", QImage());
    }
    const auto result = std::make_shared<Result<ExportReport>>(Problem{});
    thread_.reset(QThread::create([this, order, result] {
        try {
            *result = carryOut(order);
        } catch (const std::bad_alloc&) {
            *result = Problem{"", "there is not enough memory for this export"};
        }
    }));
    connect(thread_.get(), &QThread::finished, this, [this, result] {
        std::exchange(thread_, nullptr)->wait();
        if (filmedRun_ && *result) (*result)->seams = filmedRun_->report().totals.seams;
        offlineRenderer_.reset();
        filmedRun_.reset();
        emit runningChanged();
        emit finished(*result);
    });
    thread_->start();
    emit shareChanged();
    emit runningChanged();
}

void Exporter::startAsPlayed(Order order, PlaybackController& playback) {
    playback.pause();
    connect(
        &playback, &PlaybackController::recorded, this,
        [this, order = std::move(order)](const Recording& recording) mutable {
            order.log = recording.withoutEdits();
            start(order);
        },
        Qt::SingleShotConnection);
    playback.post(request::GetRecording());
}

void Exporter::cancel() { isCancelled_ = true; }

QString Exporter::fileName() const { return QFileInfo(path_).fileName(); }

Result<ExportReport> Exporter::carryOut(const Order& order) {
    int shown = 0;
    const Progress progress = [&](double share) {
        if (const int step = int(share * 500); std::exchange(shown, step) != step)
            QMetaObject::invokeMethod(this, [this, share] { setProperty("share", share); });
        return !isCancelled_;
    };
    const Settings& settings = order.settings;
    if (settings.exportFormat == ExportKind::Pack)
        return packScene(order.scene, order.source, order.path, {settings.exportWithPlayer ? order.player : QString()},
                         progress);
    if (settings.exportFormat == ExportKind::Web)
        return packScene(order.scene, order.source, order.path, {.isWebSite = true}, progress);

    const BakeRange range = order.range.value_or(exportRangeOf(settings));
    if (range.from > range.last) return Problem{"", "the range begins after its end"};
    const EntityFilter only =
        isFilmed(settings.exportFormat) ? EntityFilter() : order.only.value_or(EntityFilter{settings.exportOnly});
    const ExportJob job{
        order.scene, order.log,          {}, range, CsvTable(settings.exportTable), order.usedFiles(), false,
        only,        settings.exportAxes};
    if (Problems missing = missingMotionFiles(*job.scene.resolved, *job.scene.assets); !missing.empty()) return missing;
    if (!isFilmed(settings.exportFormat)) return exportScene(job, order.path, progress);
    return writeMovie(
        job, {settings.exportWidth, settings.exportHeight}, settings.exportTransparent, order.path,
        [this](double seconds) { return draw(seconds); }, progress);
}

MovieFrame Exporter::draw(double seconds) {
    const auto promise = std::make_shared<std::promise<MovieFrame>>();
    std::future<MovieFrame> drawn = promise->get_future();
    QMetaObject::invokeMethod(offlineRenderer_.get(), [offlineRenderer = offlineRenderer_.get(), seconds, promise] {
        offlineRenderer->shoot(seconds, [promise](MovieFrame frame) { promise->set_value(std::move(frame)); });
    });
    while (drawn.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        if (isCancelled_ || HeldSignals::isPending()) return {};
    MovieFrame frame = drawn.get();
    if (frame.image.isNull()) return frame;
    QImage preview = frame.image.scaledToHeight(450, Qt::SmoothTransformation);
    if (!frame.depths.empty())
        preview.applyColorTransform(QColorSpace(QColorSpace::SRgbLinear).transformationToColorSpace(QColorSpace::SRgb));
    QMetaObject::invokeMethod(this, [this, preview] { setProperty("lastFrame", preview); });
    return frame;
}

QString Exporter::report(const Result<ExportReport>& result) const {
    if (!result) prompt_->report(tr("“%1” was not exported").arg(fileName()), result.problems());
    if (!result || result->isCancelled) return {};
    QStringList lines;
    for (const std::string& item : result->leftOut) lines << tr("Left out: %1").arg(QString::fromStdString(item));
    for (const Problem& warning : result->warnings) lines << QString::fromStdString(warning.text());
    if (!lines.isEmpty()) prompt_->tell(tr("Exported “%1”").arg(fileName()), lines.join('\n'));
    return (isSequence_ ? tr("Exported the numbered frames of %1") : tr("Exported %1")).arg(path_);
}

void Exporter::ifPossible(ExportKind kind, const std::function<void(ExportKind)>& then) const {
    if (kind == ExportKind::Usdc && lackOfUsdcat())
        prompt_->ask(tr("Binary USD needs usdcat"),
                     tr("OpenUSD's program usdcat is not on the PATH. Covey can write USD as text instead."),
                     {{tr("Write Text"), [then] { then(ExportKind::Usd); }}, {tr("Cancel"), {}}});
    else if (kind != ExportKind::Video || !ffmpegProgram().isEmpty())
        then(kind);
    else
        prompt_->ask(tr("Video needs ffmpeg"),
                     tr("The program ffmpeg is not installed. Covey can save each frame as a picture instead."),
                     {{tr("Save PNGs"), [then] { then(ExportKind::Pictures); }}, {tr("Cancel"), {}}});
}

}  // namespace covey
