#include "app/export/pack/pack.h"

#include <map>

#include <QDir>
#include <QScopeGuard>
#include <QSet>

#include "app/export/pack/pack_manifest.h"
#include "app/export/pack/runtime.h"
#include "app/export/pack/web_converter.h"
#include "app/export/pack/web_site.h"
#include "app/export/staging.h"
#include "app/files/models/model_files.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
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

/// Decides where each file goes in the folder, and which must be written.
class Layout {
public:
    Layout(const QDir& folder, PackManifest manifest, AssetStore& store)
        : manifest_(std::move(manifest)), store_(&store) {
        for (const QString& name : QDir(folder.filePath("assets")).entryList(QDir::AllEntries | QDir::Hidden))
            present_.insert(name.toCaseFolded(), name);
    }

    /// Returns its path in the pack.
    QString addAsset(const QString& path) {
        const auto [known, isNew] = assets_.try_emplace(path);
        if (isNew) known->second = place(path);
        return known->second;
    }

    /// For a file whose name is fixed. `from` is empty for one that the caller writes.
    void addExactly(const QString& name, const QString& from, const PackManifest::Entry& entry) {
        if (!claim({{name, from, entry}}))
            problems.push_back({"", "it would replace " + name.toStdString() +
                                        ", which is not an untouched file from a pack of this scene; delete it if it "
                                        "can go, or choose another folder"});
    }

    std::string manifestText() const { return manifest_.text(); }

    FileCopies copies;
    Problems problems;
    /// For the files that were made for this pack, what stands for their paths as their sources.
    std::map<QString, std::string> origins;

private:
    struct File {
        QString name;
        QString from;
        PackManifest::Entry entry;
    };

    /// All of them, or none.
    bool claim(const std::vector<File>& files) {
        std::vector<const File*> toWrite;
        for (const File& file : files) {
            const PackManifest::Verdict verdict = manifest_.verdictOn(file.name, file.entry);
            if (verdict == PackManifest::Verdict::Taken) return false;
            if (verdict == PackManifest::Verdict::Write) toWrite.push_back(&file);
        }
        for (const File* file : toWrite) {
            manifest_.record(file->name, file->entry);
            if (!file->from.isEmpty()) copies.emplace(file->name, file->from);
        }
        return true;
    }

    QString place(const QString& path) {
        const QFileInfo file(path);
        QStringList group{path};
        for (const std::string& sidecar :
             isModelFile(path) ? sidecarsOf(*store_, path.toStdString()) : std::vector<std::string>())
            group << QDir::cleanPath(QString::fromStdString(sidecar));
        group.removeDuplicates();
        // A model finds its other files by relative paths, so they keep their places around it, in a folder.
        QDir root = file.dir();
        const auto isOutside = [&](const QString& member) { return root.relativeFilePath(member).startsWith("../"); };
        while (!root.isRoot() && std::ranges::any_of(group, isOutside)) root.setPath(QFileInfo(root.path()).path());
        std::vector<File> files;
        for (const QString& member : group) {
            const auto origin = origins.find(member);
            files.push_back(
                {{},
                 member,
                 {origin == origins.end() ? PackManifest::sourceOf(member) : digestOf("made of " + origin->second),
                  digestOfFile(member)}});
            if (!QFileInfo(member).isFile())
                problems.push_back({"", "the scene needs " + member.toStdString() + ", which is missing" +
                                            pathCaseHint(member.toStdString())});
        }

        const QString wanted = group.size() == 1 ? file.fileName() : file.completeBaseName();
        for (int number = 1;; ++number) {
            const QString name = number == 1 ? wanted : QString::number(number) + '-' + wanted;
            // Names differ by more than their case, because on some disks that is no difference.
            if (taken_.contains(name.toCaseFolded()) || present_.value(name.toCaseFolded(), name) != name) continue;
            for (File& member : files)
                member.name = "assets/" + name + (group.size() == 1 ? "" : '/' + root.relativeFilePath(member.from));
            if (!claim(files)) continue;
            taken_.insert(name.toCaseFolded());
            return files.front().name;
        }
    }

    PackManifest manifest_;
    AssetStore* store_;
    std::map<QString, QString> assets_;
    // The names in the folder "assets", by their folded case: those that are there, and those that this pack has taken.
    QHash<QString, QString> present_;
    QSet<QString> taken_;
};

Problems addPlayer(Layout& layout, const QString& player, const QString& starterName) {
    Result<FileCopies> files = runtimeOf({player});
    if (!files) return files.problems();
    files->emplace(starterName, starterOf(player));
    // Whichever Covey packs next may renew these.
    for (const auto& [name, from] : *files) layout.addExactly(name, from, {"runtime", digestOfFile(from)});
    return {};
}

/// `target` exists, and no other pack is at work in it.
Result<ExportReport> packInto(const LoadedScene& scene, const QString& source, const QDir& target,
                              const PackExtras& extras, const Progress& progress) {
    const QString name = sceneNameOf(source) + ".covey.json";
    const bool hasFile = QFileInfo(source).isAbsolute();
    if (const auto refusal =
            UsedFiles(scene.scene, *scene.assets, hasFile ? source : QString()).refusalOf(target.filePath(name)))
        return *refusal;
    if (const QString assets = target.filePath("assets"); isOccupied(assets) && !QFileInfo(assets).isDir())
        return Problem{"", "a file is in the way of the folder \"assets\"; choose another folder"};
    Result<PackManifest> manifest = PackManifest::of(target);
    if (!manifest) return manifest.problems();

    Layout layout(target, std::move(*manifest), *scene.assets);
    const Result<FileCopies> webFiles = extras.isWebSite ? webRuntime() : FileCopies();
    if (!webFiles) return webFiles.problems();
    const WorkFolder room(target.path());
    if (const std::optional<Problem> failure = room.failure()) return *failure;
    WebConverter converter(*scene.assets, room, progress);
    const Scene whole = extras.isWebSite ? converter.converted(scene.scene) : withBanksNamed(scene.scene);
    if (converter.isCancelled) return ExportReport{.isCancelled = true};
    if (!converter.problems.empty()) return converter.problems;
    layout.origins = converter.origins;
    Scene packed = withAssetPaths(
        whole, [&](const std::string& path) { return layout.addAsset(QString::fromStdString(path)).toStdString(); });
    // It is a path on this computer, which the receiver should neither see nor write to.
    packed.settings.erase("exportFile");
    std::map<QString, std::string> texts{{name, writeScene(packed)}};
    if (extras.isWebSite) texts["index.html"] = webPageFor(sceneNameOf(source), name);
    for (const auto& [fileName, text] : texts)
        layout.addExactly(fileName, {}, {hasFile ? PackManifest::sourceOf(source) : "unsaved", digestOf(text)});
    for (const auto& [fileName, from] : *webFiles) layout.addExactly(fileName, from, {"runtime", digestOfFile(from)});
    if (const QString& player = extras.player; !player.isEmpty())
        if (Problems failures = addPlayer(layout, player, sceneNameOf(source) + starterExtension); !failures.empty())
            return failures;
    if (!layout.problems.empty()) return layout.problems;

    const Staging staging(target.path());
    if (Result<ExportReport> copied = staging.copy(layout.copies, progress); !copied || copied->isCancelled)
        return copied;
    texts[PackManifest::fileName] = layout.manifestText();
    for (const auto& [fileName, bytes] : texts) {
        WholeFile file(staging.pathOf(fileName));
        file.write(bytes);
        if (const std::optional<Problem> failure = file.commit()) return *failure;
    }
    if (const std::optional<Problem> failure = staging.commit()) return *failure;
    return ExportReport{};
}

}  // namespace

Result<ExportReport> packScene(const LoadedScene& scene, const QString& source, const QString& folder,
                               const PackExtras& extras, const Progress& progress) {
    const HeldSignals heldSignals;
    const QDir target(realPathOf(folder));
    if (QFileInfo(target.path()).isFile()) return Problem{"", "this is a file; expected a folder"};
    const bool isNew = QDir().mkdir(target.path());
    // It goes only if it is still empty.
    const auto tidy = qScopeGuard([&] {
        if (isNew) QDir().rmdir(target.path());
    });
    // Packs take turns, or two would choose the same name for different assets.
    QLockFile turn(target.filePath(QString(PackManifest::fileName) + ".lock"));
    turn.setStaleLockTime(0);
    while (!turn.tryLock(100)) {
        if (turn.error() != QLockFile::LockFailedError)
            return Problem{"", "cannot write there; is the folder above it missing or read-only, or the disk full?"};
        if (!goesOn(progress, 0)) return ExportReport{.isCancelled = true};
    }
    return packInto(scene, source, target, extras, progress);
}

}  // namespace covey
