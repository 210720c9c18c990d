#include "app/files/scene_file.h"

#include <QFileInfo>
#include <iostream>

#include "app/files/whole_file.h"
#include "core/scene/scene_json.h"

namespace covey {

Result<LoadedScene> loadSceneFile(const QString& path) {
    const Result<std::string> text = readWholeFile(path, "a scene file");
    return text ? loadScene(*text) : text.problems();
}

std::optional<Problem> saveSceneFile(const Scene& scene, const QString& path) {
    WholeFile file(path);
    file.write(writeScene(scene));
    return file.commit();
}

QString sceneNameOf(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    const QString ending = ".covey.json";
    return name.endsWith(ending) && name != ending ? name.chopped(ending.size()) : name;
}

void printProblems(const Problems& problems, const QString& path) {
    const std::string file = path.toStdString();
    for (const Problem& problem : problems) std::cerr << problem.report(file) + '\n';
}

}  // namespace covey
