#include <QFileInfo>
#include <iostream>

#include "app/cli/commands.h"
#include "app/files/emitter_import.h"
#include "app/files/exit_status.h"
#include "app/files/model_files.h"
#include "app/files/pack.h"
#include "app/files/runtime.h"
#include "app/files/scene_file.h"
#include "core/scene/reference_page.h"
#include "core/scene/scene_json.h"
#include "core/schema/json_writer.h"

namespace covey {

int validateCommand(const std::vector<std::string>& scenes) {
    int status = exitDone;
    for (const std::string& scene : scenes) {
        const QString path = QString::fromStdString(scene);
        const Result<LoadedScene> loaded = loadSceneFile(path);
        printProblems(loaded.problems(), path);
        if (loaded)
            std::cout << scene << ": valid\n";
        else
            status = exitFailed;
    }
    return status;
}

int formatCommand(const std::string& scene, bool replacesFile) {
    const QString path = QString::fromStdString(scene);
    const Result<LoadedScene> loaded = loadSceneFile(path);
    printProblems(loaded.problems(), path);
    if (!loaded) return exitFailed;
    if (loaded->hadComments)
        printProblems({{"", "the canonical form drops the file's comments", Severity::Warning}}, path);
    if (!replacesFile) {
        std::cout << sceneTextFor(loaded->scene, path);
    } else if (const std::optional<Problem> failure = saveSceneFile(loaded->scene, path)) {
        printProblems({*failure}, path);
        return exitFailed;
    }
    return exitDone;
}

int importCommand(const std::string& file, const std::string& scene, bool isSolid) {
    const QString source = QString::fromStdString(file);
    const QString path = QString::fromStdString(scene);
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(source)) {
        std::cerr << "covey: error: -o: this is the file that is being imported; choose another name\n";
        return exitWrongCall;
    }
    const Result<Scene> imported =
        isModelFile(source) ? importModelFile(source, isSolid) : importEmitterAsScene(source);
    printProblems(imported.problems(), source);
    if (!imported) return exitFailed;
    const std::optional<Problem> failure = saveSceneFile(*imported, path);
    if (failure) printProblems({*failure}, path);
    return failure ? exitFailed : exitDone;
}

int packCommand(const std::string& scene, const std::string& folder, bool withPlayer) {
    const QString path = QString::fromStdString(scene);
    const Result<LoadedScene> loaded = loadSceneFile(path);
    printProblems(loaded.problems(), path);
    if (!loaded) return exitFailed;
    const Result<ExportReport> packed =
        packScene(loaded->scene, QFileInfo(path).absoluteFilePath(), QString::fromStdString(folder),
                  withPlayer ? playerProgram() : QString(), {});
    printProblems(packed.problems(), QString::fromStdString(folder));
    return packed ? exitDone : exitFailed;
}

int schemaCommand(bool asMarkdown) {
    std::cout << (asMarkdown ? referencePage() : writeJson(sceneSchema()));
    return exitDone;
}

}  // namespace covey
