#include "app/files/pack.h"

#include <QDir>
#include <QSet>
#include <map>
#include "app/files/model_files.h"
#include "app/files/runtime.h"
#include "app/files/scene_file.h"
#include "app/files/staging.h"
#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/audio/sound_files.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

/// The default bank is a file of this computer, so the pack names its own copy.
Scene withBanksNamed(const Scene& scene) {
    const SceneIndex index(scene);
    Scene named = scene;
    for (Entity& entity : named.entities) {
        const Value sound = index.components(entity)["sound"];
        const bool isInherited = index.inherited(entity)["sound"] == sound;
        if (!sound.isObject() || isInherited || sound["instrument"].text() == "samples" ||
            !sound["bank"].text().empty())
            continue;
        Value json = entity.json();
        json.edit("components").edit("sound").edit("bank") = bankPath("");
        entity = Entity(std::move(json));
    }
    return named;
}

/// Decides where each file goes.
class Manifest {
public:
    /// Returns its path in the pack.
    QString add(const QString& path) {
        const auto [known, isNew] = assets_.try_emplace(path);
        if (isNew) known->second = place(path);
        return known->second;
    }

    FileCopies files;

private:
    QString place(const QString& path) {
        const QFileInfo file(path);
        QStringList group{path};
        if (const Loaded<Model> model = isModelFile(path) ? modelFile(path.toStdString()) : Problem{})
            for (const auto& sidecar : (*model)->sidecars)
                group << QDir::cleanPath(QString::fromStdString(sidecar.first));
        if (group.size() == 1) return files.emplace(freePath(file.fileName()), path).first->first;

        // A model finds its other files by relative paths, so they keep their places around it.
        QDir root = file.dir();
        const auto isOutside = [&](const QString& member) { return root.relativeFilePath(member).startsWith("../"); };
        while (!root.isRoot() && std::ranges::any_of(group, isOutside)) root.setPath(QFileInfo(root.path()).path());
        const QString folder = freePath(file.completeBaseName()) + '/';
        for (const QString& member : group) files.emplace(folder + root.relativeFilePath(member), member);
        return folder + root.relativeFilePath(path);
    }

    /// Names differ by more than their case, because on some disks that is no difference.
    QString freePath(const QString& name) {
        QString free = name;
        for (int number = 2; taken_.contains(free.toCaseFolded()); ++number)
            free = QString::number(number) + '-' + name;
        taken_.insert(free.toCaseFolded());
        return "assets/" + free;
    }

    std::map<QString, QString> assets_;
    QSet<QString> taken_;
};

}  // namespace

Result<ExportReport> packScene(const Scene& scene, const QString& source, const QString& folder, const QString& player,
                               const Progress& progress) {
    const QString name = sceneNameOf(source) + ".covey.json";
    if (const QFileInfo target(QDir(folder).filePath(name));
        QFileInfo(source).isAbsolute() && target.exists() && target == QFileInfo(source))
        return Problem{"", "the pack would replace the scene itself; choose another folder"};
    Manifest manifest;
    const Scene packed = withAssetPaths(withBanksNamed(scene), [&](const std::string& path) {
        return manifest.add(QString::fromStdString(path)).toStdString();
    });
    Problems missing;
    for (const auto& [to, from] : manifest.files)
        if (!QFileInfo(from).isFile())
            missing.push_back({"", "the scene needs " + from.toStdString() + ", which is missing"});
    if (!missing.empty()) return missing;

    if (!player.isEmpty()) {
        const Result<FileCopies> runtime = runtimeOf({player});
        if (!runtime) return runtime.problems();
        manifest.files.insert(runtime->begin(), runtime->end());
        manifest.files.emplace(sceneNameOf(source) + starterExtension, starterOf(player));
    }

    const Staging staging(folder);
    if (Result<ExportReport> copied = staging.copy(manifest.files, progress); !copied || copied->isCancelled)
        return copied;
    WholeFile file(staging.pathOf(name));
    file.write(writeScene(packed));
    if (const std::optional<Problem> failure = file.commit()) return *failure;
    if (const std::optional<Problem> failure = staging.commit()) return *failure;
    return ExportReport{};
}

}  // namespace covey
