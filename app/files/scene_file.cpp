#include "app/files/scene_file.h"

#include <QFile>
#include <QFileInfo>
#include <iostream>

#include "app/files/whole_file.h"
#include "core/scene/scene_json.h"

namespace covey {

Result<LoadedScene> loadSceneFile(const QString& path) {
    if (QFileInfo(path).isDir()) return Problem{"", "this is a folder; expected a scene file"};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Problem{"", "cannot read the file: " + file.errorString().toStdString()};
    if (file.size() > maxSceneBytes)
        return Problem{
            "", "a scene file can be at most " + std::to_string(maxSceneBytes >> 20U) + " MiB, and this is larger"};
    const QByteArray bytes = file.readAll();
    return loadScene({bytes.constData(), std::size_t(bytes.size())});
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
