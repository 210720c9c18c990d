#pragma once

#include <memory>
#include <optional>

#include <QString>

#include "app/export/export_report.h"
#include "app/files/used_files.h"
#include "core/io/export/bake/bake_range.h"
#include "core/io/export/csv/csv.h"

namespace covey {

enum class ExportFormat { Glb, Usd, Csv, Wav, Cache };

/// By its extension.
std::optional<ExportFormat> exportFormatOf(const QString& path);

struct ExportJob {
    LoadedScene scene;
    CommandLog input;
    StepperOptions options;
    BakeRange range;
    CsvTable table = CsvTable::Agents;
    UsedFiles used;
    /// Whether a WAV has the sound from the range's last tick to the next, so that ranges of ticks join up. Without it,
    /// it ends at that tick's time, so that ranges of seconds do.
    bool soundsLastTick = false;
    std::vector<std::string>
        only;  ///< Of a cache: the ids of the entities whose members it holds. With none it holds all.
};

/// If the scene loops, and its end falls between two of the range's frames.
std::optional<Problem> warningOfLoopFrames(const ExportJob& job);

/// Runs the scene from its start, on any thread. Unless it succeeds, no file is made and an older one is kept.
/// `progress` is called on that thread, at least once a tick, and may be empty.
Result<ExportReport> exportScene(const ExportJob& job, const QString& path, const Progress& progress);

}  // namespace covey
