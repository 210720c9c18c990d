#pragma once

#include <memory>
#include <optional>

#include <QStringList>

#include "app/export/export_report.h"
#include "app/files/used_files.h"
#include "core/io/export/bake/bake_range.h"
#include "core/io/export/csv/csv.h"

namespace covey {

enum class ExportFormat { Glb, Usd, Usdc, Csv, Wav, Cache, Vat };

/// The extensions that have a format, for a message.
inline constexpr std::string_view exportExtensions = ".glb, .usda, .usdc, .exr, .csv, .wav or .covey-cache";

/// By its extension.
std::optional<ExportFormat> exportFormatOf(const QString& path);

/// The files that an export to this path writes, and replaces. A cache has its meshes beside it, and a vertex animation
/// texture its description and its mesh.
QStringList filesOfExport(const QString& path);

/// What a scene's settings ask for.
BakeRange exportRangeOf(const Settings& settings);
/// With the dot; empty for a folder.
QString extensionOf(ExportKind kind);
/// Where Export Again writes. `scenePath` may be empty, and `name` is the scene's.
QString exportPathOf(const Settings& settings, const QString& scenePath, const QString& name);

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
    EntityFilter only;
    Settings::ExportAxes axes = Settings::ExportAxes::Gltf;  ///< Of a vertex animation texture.
};

/// If the scene loops, and its end falls between two of the range's frames.
std::optional<Problem> warningOfLoopFrames(const ExportJob& job);

/// Runs the scene from its start, on any thread. Unless it succeeds, no file is made and an older one is kept.
/// `progress` is called on that thread, at least once a tick, and may be empty.
Result<ExportReport> exportScene(const ExportJob& job, const QString& path, const Progress& progress);

}  // namespace covey
