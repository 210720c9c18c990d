#include "app/files/input_file.h"

#include <QDir>
#include <QFileInfo>

#include "app/files/memory_guard.h"
#include "app/files/whole_file.h"
#include "core/run/recording.h"
#include "core/scene/loading.h"

namespace covey {

Result<CommandLog> loadInputFile(const QString& inputPath, const LoadedScene& scene, const QString& scenePath) {
    if (inputPath.isEmpty()) return CommandLog();
    return unlessMemoryRunsOut([&]() -> Result<CommandLog> {
        const Result<std::string> text = readWholeFile(inputPath, "an input recording");
        return text ? readRecording(*text, scene, realFolderOfFile(scenePath.toStdString())) : text.problems();
    });
}

std::optional<Problem> saveInputFile(const CommandLog& log, const Scene& scene, const QString& scenePath,
                                     const QString& path) {
    const QDir folder(QString::fromStdString(realFolderOfFile(scenePath.toStdString())));
    const bool hasFile = QFileInfo(scenePath).isAbsolute() && !scenePath.startsWith(':');
    WholeFile file(path);
    file.write(writeRecording(log, scene, [&](const std::string& asset) {
        return hasFile ? folder.relativeFilePath(QString::fromStdString(asset)).toStdString() : asset;
    }));
    return file.commit();
}

}  // namespace covey
