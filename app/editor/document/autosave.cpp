#include "app/editor/document/autosave.h"

#include <QDateTime>
#include <QLocale>
#include <QUuid>
#include "app/editor/document/document.h"
#include "app/files/scene_file.h"
#include "app/shell/prompt.h"

namespace covey {
namespace {

// In a copy, the top-level keys that hold the path of the scene's own file, and that file's digest.
constexpr const char* originKey = "autosavedFrom";
constexpr const char* digestKey = "autosavedFromDigest";

QString originOf(const Scene& scene) { return QString::fromStdString(Value(scene.unknownKeys)[originKey].text()); }

/// Whether the editor that wrote the copy has ended.
bool isAbandoned(const QString& copy) {
    QLockFile lock(copy + ".lock");
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

}  // namespace

Autosave::Autosave(Document& document, Prompt& prompt, const QDir& folder, std::chrono::milliseconds delay)
    : document_(&document),
      prompt_(&prompt),
      folder_(folder),
      copy_(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".covey.json")),
      lock_(copy_ + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(delay);
    timer_.callOnTimeout(this, &Autosave::write);
    connect(&document, &Document::sceneChanged, this, &Autosave::review);
    connect(&document, &Document::stateChanged, this, &Autosave::review);
}

Autosave::~Autosave() { discard(); }

void Autosave::review() {
    if (!document_->isModified())
        discard();
    else if (!timer_.isActive())
        timer_.start();
}

void Autosave::write() {
    if (writing_.valid()) writing_.wait();
    folder_.mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    Scene scene = document_->scene();
    scene.unknownKeys.push_back({originKey, document_->path().toStdString()});
    scene.unknownKeys.push_back({digestKey, document_->fileDigest()});
    writing_ = std::async(std::launch::async, [this, scene = std::move(scene)] {
        const std::optional<Problem> failure = saveSceneFile(scene, copy_);
        QMetaObject::invokeMethod(
            this, [this, failure] { emit failure ? failed(*failure) : written(); }, Qt::QueuedConnection);
        return !failure;
    });
}

void Autosave::discard() {
    timer_.stop();
    if (writing_.valid()) writing_.get();
    if (!lock_.isLocked()) return;
    QFile::remove(copy_);
    lock_.unlock();
}

void Autosave::offerRecovery() {
    for (const QFileInfo& file : folder_.entryInfoList({"*.covey.json"}, QDir::Files, QDir::Time)) {
        const QString copy = file.filePath();
        if (copy == copy_ || !isAbandoned(copy)) continue;
        const Result<LoadedScene> loaded = loadSceneFile(copy);
        if (!loaded) continue;
        const QString origin = originOf(loaded->scene);
        prompt_->ask(
            tr("Recover the unsaved work on “%1”?").arg(origin.isEmpty() ? tr("Untitled") : sceneNameOf(origin)),
            tr("The editor ended before it was saved. A copy was kept on %1.")
                .arg(QLocale().toString(file.lastModified(), QLocale::ShortFormat)),
            {{tr("Recover"), [this, copy] { recover(copy); }}, {tr("Later"), {}}, {tr("Discard"), [this, copy] {
                                                                                       if (QFile::remove(copy))
                                                                                           offerRecovery();
                                                                                   }}});
        return;
    }
}

void Autosave::recover(const QString& copy) {
    Result<LoadedScene> loaded = loadSceneFile(copy);
    if (!loaded) {
        prompt_->reportUnopened(copy, loaded.problems());
        return;
    }
    const QString origin = originOf(loaded->scene);
    std::string digest = Value(loaded->scene.unknownKeys)[digestKey].text();
    std::erase_if(loaded->scene.unknownKeys,
                  [](const Value::Member& member) { return member.key == originKey || member.key == digestKey; });
    document_->recover(loaded->scene, origin, std::move(digest));
    write();
    if (writing_.get()) QFile::remove(copy);
}

}  // namespace covey
