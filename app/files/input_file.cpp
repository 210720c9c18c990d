#include "app/files/input_file.h"

#include <QDir>
#include <QFileInfo>

#include "app/files/memory_guard.h"
#include "app/files/whole_file.h"
#include "core/run/recording.h"
#include "core/scene/loading.h"

namespace covey {

Result<CommandLog> loadInputFile(const QString& path, const LoadedScene& scene, const QString& scenePath) {
    if (path.isEmpty()) return CommandLog();
    return unlessMemoryRunsOut([&]() -> Result<CommandLog> {
        const Result<std::string> text = readWholeFile(path, "an input recording");
        return text ? readRecording(*text, scene, realFolderOfFile(scenePath.toStdString())) : text.problems();
    });
}

std::optional<Problem> saveInputFile(const CommandLog& log, const Scene& scene, const QString& scenePath,
                                     const QString& path) {
    // A scene that has no file yet will most likely be saved beside its input.
    const QDir folder(
        QString::fromStdString(realFolderOfFile((QFileInfo(scenePath).isAbsolute() ? scenePath : path).toStdString())));
    WholeFile file(path);
    file.write(writeRecording(log, scene, [&](const std::string& asset) {
        return folder.relativeFilePath(QString::fromStdString(asset)).toStdString();
    }));
    return file.commit();
}

}  // namespace covey
