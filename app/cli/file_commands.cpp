#include <iostream>

#include <QCoreApplication>
#include <QFileInfo>

#include "app/cli/commands.h"
#include "app/cli/terminal_progress.h"
#include "app/export/pack/pack.h"
#include "app/export/pack/runtime.h"
#include "app/files/emitter_import.h"
#include "app/files/exit_status.h"
#include "app/files/models/model_files.h"
#include "app/files/models/model_source.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/files/whole_file.h"
#include "core/scene/loading.h"
#include "core/scene/reference_page.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_writer.h"

namespace covey {

namespace {

int saveImport(const Result<Scene>& imported, const QString& file, UsedFiles used, const ModelSource* model,
               const ImportArguments& call) {
    const QString path = QString::fromStdString(call.scene);
    printProblems(imported.problems(), file);
    AssetStore assets;
    used.add(file, "the file that is being imported");
    if (imported) used.addAssetsOf(*imported, assets);
    if (const std::optional<Problem> refusal = used.refusalOf(path)) {
        printProblems({*refusal}, path);
        return exitWrongCall;
    }
    if (!imported) return exitFailed;
    // An empty file, or the result of this same import, holds nothing that could be lost.
    if (const QFileInfo old(path); !call.isForced && old.isFile() && old.size() > 0 &&
                                   digestOfFile(path) != digestOf(sceneTextFor(*imported, path))) {
        printProblems({{"",
                        "this file exists, and the import would replace all that is in it; choose another name, or add "
                        "--force. To renew a model and keep the rest of its scene, import it again in the editor"}},
                      path);
        return exitFailed;
    }
    // Neither file is replaced unless the scene can be written.
    WholeFile scene(path);
    std::optional<Problem> failure =
        scene.write(sceneTextFor(*imported, path)) && model ? model->commit() : std::nullopt;
    if (!failure) failure = scene.commit();
    if (failure) printProblems({*failure}, path);
    return failure ? exitFailed : exitDone;
}

}  // namespace

int validateCommand(const std::vector<std::string>& scenes, bool isStrict) {
    int status = exitDone;
    for (const std::string& scene : scenes) {
        const QString path = QString::fromStdString(scene);
        const Result<LoadedScene> loaded = loadSceneFile(path);
        Problems problems = loaded.problems();
        for (const Problem& fault : loaded ? cacheFaults(*loaded->resolved, *loaded->assets, true) : Problems())
            if (std::ranges::count(problems, fault.message, &Problem::message) == 0) problems.push_back(fault);
        problems = promoted(problems, Severity::Mistake);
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

int importCommand(const ImportArguments& call) {
    const QString file = QString::fromStdString(call.file);
    if (!isModelFile(file)) {
        if (!call.asAgents || refusalOfForeignModel(file))
            return saveImport(importEmitterAsScene(file), file, {}, nullptr, call);
        printProblems({{"", "--agents takes a model: a .glb, .gltf, .fbx or .obj file"}}, file);
        return exitWrongCall;
    }
    const Result<ModelSource> model = ModelSource::open(
        file, QFileInfo(QString::fromStdString(call.scene)).absolutePath(), QCoreApplication::applicationFilePath());
    if (!model) return saveImport(model.problems(), file, {}, nullptr, call);
    const ModelSource::Use scenery = call.isSolid ? ModelSource::Use::SolidScenery : ModelSource::Use::Scenery;
    return saveImport(model->scene(call.asAgents ? ModelSource::Use::Agents : scenery), file, model->usedFiles(),
                      &*model, call);
}

int packCommand(const std::string& scene, const std::string& folder, bool withPlayer, bool isWebSite) {
    const QString path = QString::fromStdString(scene);
    const Result<LoadedScene> loaded = loadSceneFile(path);
    // A page is a result for others to see, so a mistake in its scene is refused.
    const Problems problems = isWebSite ? promoted(loaded.problems(), Severity::Mistake) : loaded.problems();
    printProblems(problems, path);
    if (firstError(problems)) return exitFailed;
    const Result<ExportReport> packed =
        packScene(*loaded, QFileInfo(path).absoluteFilePath(), QString::fromStdString(folder),
                  {withPlayer ? playerProgram() : QString(), isWebSite}, TerminalProgress().progress());
    printProblems(packed.problems(), QString::fromStdString(folder));
    return packed ? exitDone : exitFailed;
}

int schemaCommand(bool asMarkdown) {
    std::cout << (asMarkdown ? referencePage() : writeJson(sceneSchema()));
    return exitDone;
}

}  // namespace covey
