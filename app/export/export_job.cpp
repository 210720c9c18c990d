#include "app/export/export_job.h"

#include "app/export/binary_usd.h"
#include "app/files/images/exr_codec.h"
#include "core/audio/soundtrack.h"
#include "core/io/export/bake/omissions.h"
#include "core/io/export/cache/cache_writer.h"
#include "core/io/export/gltf/glb.h"
#include "core/io/export/usd/usd.h"
#include "core/io/export/vat/vat.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

/// Hands over each moment. Returns the run's warnings.
Problems runReporting(Runner& runner, const BakeRange& range, ExportSink& sink,
                      const std::function<void(const Frame&, double)>& take) {
    Problems problems;
    const auto report = [&](const World& world) {
        sink.report(shareRun(world, range.last));
        return true;
    };
    const auto takeAndReport = [&](const Frame& frame, double time) {
        take(frame, time);
        problems = frame.world().problems();
        return report(frame.world());
    };
    bake(runner, range, takeAndReport, report);
    return problems;
}

BakeNotes writeCsv(Runner& runner, const ExportJob& job, ExportSink& sink) {
    // Thinning out would drop events, so they keep their own ticks.
    const BakeRange range = job.table == CsvTable::Events ? BakeRange{job.range.from, job.range.last} : job.range;
    sink.write(csvHeader(job.table));
    Presenter presenter;
    return {leftOutOfCsv(*job.scene.resolved, job.only, job.table),
            runReporting(runner, range, sink, [&](const Frame& frame, double time) {
                sink.write(csvRows(job.table, presenter, frame, time, job.only));
            })};
}

Result<BakeNotes> writeWav(Runner& runner, const ExportJob& job, FileSink& sink) {
    if (double(job.range.last - job.range.from) / job.scene.resolved->settings.tickRate > WavWriter::longestSeconds)
        return Problem{"", "a WAV file holds six hours at most; export it in shorter ranges"};
    WavWriter wav(sink.descriptor());
    Soundtrack soundtrack(job.scene.assets, job.only);
    // Of a loop it is the second round that is written, since notes of the first still ring in it.
    const std::int64_t period = job.scene.resolved->settings.round.period;
    const std::int64_t last = job.range.last - (job.soundsLastTick ? 0 : 1) + period;
    LoopSplice splice(job.scene.resolved->settings, last + 1 == 2 * period);
    const Problems problems = runReporting(runner, {0, last}, sink, [&](const Frame& frame, double /*time*/) {
        const std::span<const Vec2> frames = splice.pass(frame.world().tick(), soundtrack.follow(frame.world()));
        if (frame.world().tick() >= job.range.from + period && !wav.write(frames))
            throw ExportStopped(lastWriteFailure());
    });
    if (!wav.finish()) return lastWriteFailure();
    return BakeNotes{{"all but the sound"}, problems};
}

/// `files` are the cache and its meshes.
Result<BakeNotes> writeCacheAndMeshes(Runner& runner, const ExportJob& job, const QStringList& files, FileSink& sink) {
    const Result<CacheBake> cache = writeCache(runner, job.range, job.only, sink);
    if (!cache) return cache.problems();
    sink.writeCompanion(files[1], cache->meshes);
    return cache->notes;
}

/// A texture's description and mesh have plain names that the user did not type, so they replace only those of an
/// earlier texture. `files` are the texture, its description and its mesh.
std::optional<Problem> refusalOfVatFiles(const QStringList& files) {
    const Result<std::string> text = readWholeFile(files[1], "a description");
    const Result<Json> description = text ? readJson(*text) : text.problems();
    if (description && description->value["format"].text() == vatFormat) return std::nullopt;
    for (const QString& file : files.mid(1))
        if (isOccupied(file))
            return Problem{"", "it would replace \"" + QFileInfo(file).fileName().toStdString() +
                                   "\", which is not from an earlier texture; choose another name"};
    return std::nullopt;
}

/// `files` are the texture, its description and its mesh.
Result<BakeNotes> writeVat(Runner& runner, const ExportJob& job, const QStringList& files, FileSink& sink) {
    if (const std::optional<Problem> refusal = refusalOfVatFiles(files)) return *refusal;
    Result<VatBake> vat = bakeVat(runner, job.range, job.only, job.axes, sink);
    if (!vat) return vat.problems();
    vat->description.edit("texture") = QFileInfo(files[0]).fileName().toStdString();
    vat->description.edit("mesh") = QFileInfo(files[2]).fileName().toStdString();
    sink.write(exrOfFloats(vat->texels, vat->width));
    sink.writeCompanion(files[1], writeJson(vat->description));
    sink.writeCompanion(files[2], vat->mesh);
    return vat->notes;
}

Result<BakeNotes> writeAs(ExportFormat format, Runner& runner, const ExportJob& job, const QString& path,
                          FileSink& sink) {
    switch (format) {
        case ExportFormat::Glb: return writeGlb(runner, job.range, job.only, sink);
        case ExportFormat::Usd: return writeUsd(runner, job.range, job.only, sink);
        case ExportFormat::Usdc: return writeBinaryUsd(runner, job.range, job.only, sink);
        case ExportFormat::Vat: return writeVat(runner, job, filesOfExport(path), sink);
        case ExportFormat::Csv: return writeCsv(runner, job, sink);
        case ExportFormat::Cache: return writeCacheAndMeshes(runner, job, filesOfExport(path), sink);
        case ExportFormat::Wav: break;
    }
    return writeWav(runner, job, sink);
}

}  // namespace

std::optional<ExportFormat> exportFormatOf(const QString& path) {
    using enum ExportFormat;
    for (const auto& [extension, format] : {std::pair{".glb", Glb},
                                            {".usda", Usd},
                                            {".usdc", Usdc},
                                            {".exr", Vat},
                                            {".csv", Csv},
                                            {".wav", Wav},
                                            {".covey-cache", Cache}})
        if (path.endsWith(extension, Qt::CaseInsensitive)) return format;
    return std::nullopt;
}

QStringList filesOfExport(const QString& path) {
    if (exportFormatOf(path) == ExportFormat::Cache) return {path, path + ".glb"};
    if (exportFormatOf(path) != ExportFormat::Vat) return {path};
    const QString stem = path.left(path.lastIndexOf('.'));
    return {path, stem + ".json", stem + "-mesh.glb"};
}

BakeRange exportRangeOf(const Settings& settings) {
    return {std::llround(settings.exportStart * settings.tickRate),
            std::llround(settings.exportEnd.value_or(settings.duration) * settings.tickRate), 1, settings.exportFps};
}

QString extensionOf(ExportKind kind) {
    return std::array{".glb", ".usda", ".usdc", ".covey-cache", ".exr", ".csv", ".wav", ".mp4", ".png", ".exr", "", ""}
        .at(std::size_t(kind));
}

QString exportPathOf(const Settings& settings, const QString& scenePath, const QString& name) {
    const QString stem = settings.exportFile.empty() ? name : QString::fromStdString(settings.exportFile);
    return QDir::cleanPath(QFileInfo(scenePath).dir().absoluteFilePath(stem + extensionOf(settings.exportFormat)));
}

std::optional<Problem> warningOfLoopFrames(const ExportJob& job) {
    const Settings& settings = job.scene.resolved->settings;
    const double frames =
        double(settings.round.period) / (job.range.fps ? settings.tickRate / *job.range.fps : double(job.range.every));
    if (std::abs(frames - std::round(frames)) < 0.01) return std::nullopt;
    return Problem{"settings.duration",
                   "the loop is not a whole number of frames long, so it will skip as it repeats; change the duration "
                   "or the frame rate",
                   Severity::Warning};
}

Result<ExportReport> exportScene(const ExportJob& job, const QString& path, const Progress& progress) {
    const std::optional<ExportFormat> format = exportFormatOf(path);
    if (!format) return Problem{"", "the extension chooses the format; expected " + std::string(exportExtensions)};
    for (const QString& file : filesOfExport(path))
        if (std::optional<Problem> refusal = job.used.refusalOf(file)) {
            if (file != path) refusal->where = QFileInfo(file).fileName().toStdString();
            return *refusal;
        }
    if (Problems unknown = job.only.problemsIn(*job.scene.resolved); !unknown.empty()) {
        for (Problem& problem : unknown) problem.where = "settings.exportOnly";
        return unknown;
    }
    try {
        FileSink sink(path, job.scene.assets, progress);
        sink.report(0);
        Runner runner(job.scene, job.input, {job.options});
        runner.closeLoop([&] {
            sink.report(0);
            return true;
        });
        if (const Problems faults = runner.world().motionErrors(); !faults.empty()) return faults;
        Result<BakeNotes> notes = writeAs(*format, runner, job, path, sink);
        if (!notes) return notes.problems();
        if (const Problem* error = firstError(notes->warnings)) return *error;
        if (const std::optional<Problem> skip = warningOfLoopFrames(job);
            skip && *format != ExportFormat::Wav && *format != ExportFormat::Vat)
            notes->warnings.push_back(*skip);
        sink.report(1);
        sink.commit();
        return ExportReport{
            false, notes->leftOut, notes->warnings, {runner.world().seams().begin(), runner.world().seams().end()}};
    } catch (const ExportStopped& stopped) {
        if (stopped.problem) return *stopped.problem;
        return ExportReport{true};
    } catch (const std::bad_alloc&) {
        return Problem{"", "there is not enough memory for this export"};
    }
}

}  // namespace covey
