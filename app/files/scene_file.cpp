#include "app/files/scene_file.h"

#include <iostream>

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include "app/files/images/images.h"
#include "app/files/memory_guard.h"
#include "app/files/whole_file.h"
#include "core/base/hash.h"
#include "core/scene/loading.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_json.h"

namespace covey {

namespace {

/// With links followed, as the system follows them for "..".
QDir realFolderOf(const QString& path) {
    const QDir folder = QFileInfo(path).absoluteDir();
    return folder.exists() ? QDir(folder.canonicalPath()) : folder;
}

/// A sample's asset is copied out of the program, so that the core can read it and a saved scene can keep it. Its
/// folder is named after its contents, so that a later release's asset never replaces it.
QString onDisk(const QString& asset) {
    if (!asset.startsWith(":/")) return asset;
    const Result<std::string> bytes = readWholeFile(asset, "an asset");
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Covey/samples/" +
                      QString::number(Hash().addText(bytes ? *bytes : "").value(), 16));
    const QString copy = folder.filePath(QFileInfo(asset).fileName());
    const Result<std::string> present = readWholeFile(copy, "an asset");
    if (bytes && (!present || *present != *bytes) && folder.mkpath(".")) {
        WholeFile file(copy);
        file.write(*bytes);
        file.commit();
    }
    return copy;
}

Result<LoadedScene> readSceneFile(const QString& path, const std::shared_ptr<AssetStore>& assets) {
    const Result<std::string> text = readWholeFile(path, "a scene file");
    if (!text) return text.problems();
    const std::string folder = realFolderOf(path).absolutePath().toStdString();
    Result<LoadedScene> loaded = loadSceneWithAssets(*text, [&](const std::string& asset) {
        return onDisk(QString::fromStdString(assetPathFrom(folder, asset))).toStdString();
    });
    if (!loaded) return loaded;
    loaded->assets = assets;
    Problems warnings = loaded.problems();
    for (const Problem& missing : missingAssets(loaded->scene, *loaded->resolved, *assets)) warnings.push_back(missing);
    return {std::move(*loaded), std::move(warnings)};
}

}  // namespace

Result<LoadedScene> loadSceneFile(const QString& path, const std::shared_ptr<AssetStore>& assets) {
    return unlessMemoryRunsOut([&] { return readSceneFile(path, assets); });
}

std::string sceneTextFor(const Scene& scene, const QString& path) {
    const QDir folder = realFolderOf(path);
    return writeScene(withAssetPaths(scene, [&](const std::string& asset) {
        return folder.relativeFilePath(QString::fromStdString(asset)).toStdString();
    }));
}

std::optional<Problem> saveSceneFile(const Scene& scene, const QString& path) {
    WholeFile file(path);
    file.write(sceneTextFor(scene, path));
    return file.commit();
}

QString sceneNameOf(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    const QString ending = ".covey.json";
    return name.endsWith(ending) && name != ending ? name.chopped(ending.size()) : name;
}

QString titleOfBuiltIn(const QString& path) {
    QString title = sceneNameOf(path).replace('-', ' ');
    title.front() = title.front().toUpper();
    return title;
}

QString pictureOfBuiltIn(const QString& path) { return "qrc:/covey/pictures/" + sceneNameOf(path) + ".jpg"; }

void printProblems(const Problems& problems, const QString& path) {
    const std::string file = path.toStdString();
    for (const Problem& problem : problems) std::cerr << problem.report(file) + '\n';
}

}  // namespace covey
