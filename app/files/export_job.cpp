#include "app/files/export_job.h"

#include "app/files/file_outlet.h"
#include "core/audio/soundtrack.h"
#include "core/formats/glb.h"
#include "core/formats/take/omissions.h"
#include "core/formats/usd.h"

namespace covey {
namespace {

/// Hands over each moment. Returns the run's warnings.
Problems runReporting(Runner& runner, const BakeRange& range, Outlet& outlet,
                      const std::function<void(const Frame&, double)>& take) {
    Problems overruns;
    const auto report = [&](const World& world) {
        outlet.report(shareRun(world, range.last));
        return true;
    };
    const auto takeAndReport = [&](const Frame& frame, double time) {
        take(frame, time);
        overruns = frame.world().overruns();
        return report(frame.world());
    };
    bake(runner, range, takeAndReport, report);
    return overruns;
}

BakeNotes writeCsv(Runner& runner, const ExportJob& job, Outlet& outlet) {
    // Thinning out would drop events, so they keep their own ticks.
    const BakeRange range = job.table == CsvTable::Events ? BakeRange{job.range.from, job.range.last} : job.range;
    outlet.write(csvHeader(job.table));
    Presenter presenter;
    return {leftOutOfCsv(*job.scene.resolved, job.table),
            runReporting(runner, range, outlet, [&](const Frame& frame, double time) {
                outlet.write(csvRows(job.table, presenter, frame, time));
            })};
}

Result<BakeNotes> writeWav(Runner& runner, const ExportJob& job, FileOutlet& outlet) {
    if (double(job.range.last - job.range.from) / job.scene.resolved->settings.tickRate > WavWriter::longestSeconds)
        return Problem{"", "a WAV file holds six hours at most; export it in shorter ranges"};
    WavWriter wav(outlet.descriptor());
    Soundtrack soundtrack(job.scene.assets);
    runReporting(runner, {0, job.range.last - (job.soundsLastTick ? 0 : 1)}, outlet,
                 [&](const Frame& frame, double /*time*/) {
                     const std::span<const Vec2> frames = soundtrack.follow(frame.world());
                     if (frame.world().tick() >= job.range.from && !wav.write(frames))
                         throw ExportStopped(lastWriteFailure());
                 });
    if (!wav.finish()) return lastWriteFailure();
    return BakeNotes{{"all but the sound"}};
}

Result<BakeNotes> writeAs(ExportFormat format, const ExportJob& job, FileOutlet& outlet) {
    Runner runner(job.scene, job.input, {job.options});
    switch (format) {
        case ExportFormat::Glb: return writeGlb(runner, job.range, outlet);
        case ExportFormat::Usd: return writeUsd(runner, job.range, outlet);
        case ExportFormat::Csv: return writeCsv(runner, job, outlet);
        case ExportFormat::Wav: break;
    }
    return writeWav(runner, job, outlet);
}

}  // namespace

std::optional<ExportFormat> exportFormatOf(const QString& path) {
    using enum ExportFormat;
    for (const auto& [extension, format] : {std::pair{".glb", Glb}, {".usda", Usd}, {".csv", Csv}, {".wav", Wav}})
        if (path.endsWith(extension, Qt::CaseInsensitive)) return format;
    return std::nullopt;
}

Result<ExportReport> exportScene(const ExportJob& job, const QString& path, const Progress& progress) {
    const std::optional<ExportFormat> format = exportFormatOf(path);
    if (!format) return Problem{"", "the extension chooses the format; expected .glb, .usda, .csv or .wav"};
    if (const std::optional<Problem> refusal = job.used.refusalOf(path)) return *refusal;
    try {
        FileOutlet outlet(path, job.scene.assets, progress);
        outlet.report(0);
        const Result<BakeNotes> notes = writeAs(*format, job, outlet);
        if (!notes) return notes.problems();
        outlet.report(1);
        outlet.commit();
        return ExportReport{false, notes->leftOut, notes->warnings};
    } catch (const ExportStopped& stopped) {
        if (stopped.problem) return *stopped.problem;
        return ExportReport{true};
    } catch (const std::bad_alloc&) {
        return Problem{"", "there is not enough memory for this export"};
    }
}

}  // namespace covey
