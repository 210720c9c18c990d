#include <iostream>

#include "app/cli/commands.h"
#include "app/files/exit_status.h"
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
        std::cout << writeScene(loaded->scene);
    } else if (const std::optional<Problem> failure = saveSceneFile(loaded->scene, path)) {
        printProblems({*failure}, path);
        return exitFailed;
    }
    return exitDone;
}

int schemaCommand(bool asMarkdown) {
    std::cout << (asMarkdown ? referencePage() : writeJson(sceneSchema()));
    return exitDone;
}

}  // namespace covey
