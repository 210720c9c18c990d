#include <iostream>

#include <QFileInfo>

#include "app/cli/commands.h"
#include "app/cli/terminal_progress.h"
#include "app/export/pack/pack.h"
#include "app/export/pack/runtime.h"
#include "app/files/emitter_import.h"
#include "app/files/exit_status.h"
#include "app/files/model_files.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/scene/reference_page.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_writer.h"

namespace covey {

namespace {

/// With the other files that it names, which a model that has only cameras leaves out of the scene.
UsedFiles filesOfImport(const QString& source, const Scene& imported) {
    AssetStore assets;
    UsedFiles used;
    used.add(source, "the file that is being imported");
    for (const std::string& sidecar :
         isModelFile(source) ? sidecarsOf(assets, source.toStdString()) : std::vector<std::string>())
        used.add(QString::fromStdString(sidecar), "a file that the model uses");
    used.addAssetsOf(imported, assets);
    return used;
}

}  // namespace

int validateCommand(const std::vector<std::string>& scenes, bool isStrict) {
    int status = exitDone;
    for (const std::string& scene : scenes) {
        const QString path = QString::fromStdString(scene);
        const Problems problems = promoted(loadSceneFile(path).problems(), Severity::Mistake);
        printProblems(problems, path);
        if (firstError(problems) || (isStrict && !problems.empty()))
            status = exitFailed;
        else
            std::cout << scene << ": valid\n";
    }
    return status;
}

int formatCommand(const std::string& scene, bool replacesFile, bool isForced) {
    const QString path = QString::fromStdString(scene);
    const Result<LoadedScene> loaded = loadSceneFile(path);
    printProblems(loaded.problems(), path);
    if (!loaded) return exitFailed;
    if (loaded->hadComments && replacesFile && !isForced) {
        printProblems({{"", "the file has comments, which its canonical form drops; add --force to lose them"}}, path);
        return exitFailed;
    }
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

int importCommand(const std::string& file, const std::string& scene, bool isSolid, bool isForced) {
    const QString source = QString::fromStdString(file);
    const QString path = QString::fromStdString(scene);
    const Result<Scene> imported =
        isModelFile(source) ? importModelFile(source, isSolid) : importEmitterAsScene(source);
    printProblems(imported.problems(), source);
    if (const std::optional<Problem> refusal = filesOfImport(source, imported ? *imported : Scene()).refusalOf(path)) {
        printProblems({*refusal}, path);
        return exitWrongCall;
    }
    if (!imported) return exitFailed;
    // An empty file, or the result of this same import, holds nothing that could be lost.
    if (const QFileInfo old(path);
        !isForced && old.isFile() && old.size() > 0 && digestOfFile(path) != digestOf(sceneTextFor(*imported, path))) {
        printProblems({{"",
                        "this file exists, and the import would replace all that is in it; choose another name, or add "
                        "--force. To renew a model and keep the rest of its scene, import it again in the editor"}},
                      path);
        return exitFailed;
    }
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
        packScene(*loaded, QFileInfo(path).absoluteFilePath(), QString::fromStdString(folder),
                  withPlayer ? playerProgram() : QString(), TerminalProgress().progress());
    printProblems(packed.problems(), QString::fromStdString(folder));
    return packed ? exitDone : exitFailed;
}

int schemaCommand(bool asMarkdown) {
    std::cout << (asMarkdown ? referencePage() : writeJson(sceneSchema()));
    return exitDone;
}

}  // namespace covey
