#include "app/editor/document/file_actions.h"

#include <QDir>
#include <QProcess>

#include "app/editor/document/document.h"
#include "app/files/scene_file.h"
#include "app/shell/file_chooser.h"
#include "app/shell/prompt.h"

namespace covey {

FileActions::FileActions(Document& document, Prompt& prompt, QString player)
    : document_(&document), prompt_(&prompt), player_(std::move(player)), diskWatch_(document, prompt) {}

QVariantList FileActions::samples() {
    QVariantList samples;
    for (const QFileInfo& file : QDir(":/covey/scenes").entryInfoList())
        samples << QVariantMap{{"key", file.filePath()},
                               {"label", titleOfBuiltIn(file.filePath())},
                               {"picture", pictureOfBuiltIn(file.filePath())}};
    return samples;
}

void FileActions::newScene() {
    whenWorkIsSafe([this] { document_->clear(); });
}

void FileActions::chooseScene() {
    chooseSceneToOpen(*this, document_->path(), [this](const QString& path) { open(path); });
}

void FileActions::open(const QString& path) {
    // A bad file is reported at once, and not after the user has agreed to give up their changes for it.
    if (document_->isModified()) {
        if (const Result<LoadedScene> trial = loadSceneFile(path); !trial) {
            prompt_->reportUnopened(path, trial.problems());
            return;
        }
    }
    whenWorkIsSafe([this, path] { load(path); });
}

bool FileActions::mayClose() {
    if (isClosing_ || !document_->isModified()) return true;
    whenWorkIsSafe([this] {
        isClosing_ = true;
        emit readyToClose();
    });
    return false;
}

void FileActions::runInPlayer() {
    const QTemporaryDir& folder = playerFolder_ ? *playerFolder_ : playerFolder_.emplace();
    const QString path = folder.filePath(document_->name() + ".covey.json");
    std::optional<Problem> failure = saveSceneFile(document_->scene(), path);
    if (!failure && !QProcess::startDetached(player_, {path}))
        failure = {player_.toStdString(), tr("this program is missing, or cannot be run").toStdString()};
    if (failure)
        prompt_->report(tr("The player did not start"), {*failure});
    else
        emit playerStarted();
}

void FileActions::whenWorkIsSafe(const Then& then) {
    if (!document_->isModified()) {
        then();
        return;
    }
    prompt_->ask(tr("Save the changes to “%1”?").arg(document_->name()), tr("If you don't, they will be lost."),
                 {{tr("Save"), [this, then] { saveThen(then); }}, {tr("Cancel"), {}}, {tr("Don't Save"), then}});
}

void FileActions::load(const QString& path) {
    const Problems problems = document_->open(path);
    if (firstError(problems)) prompt_->reportUnopened(path, problems);
}

void FileActions::saveThen(const Then& then) {
    if (diskWatch_.check()) return;
    if (document_->path().isEmpty()) {
        saveAsThen(then);
    } else if (document_->hasFileChanged()) {
        prompt_->ask(tr("“%1” has changed on disk").arg(document_->name()),
                     tr("The file has changes that this window has never had, and saving would replace them. To keep "
                        "both, save to another file."),
                     {{tr("Save As…"), [this, then] { saveAsThen(then); }},
                      {tr("Cancel"), {}},
                      {tr("Replace"), [this, then] { saveTo(document_->path(), then); }}});
    } else if (document_->hasComments()) {
        prompt_->ask(tr("Saving drops the comments in “%1”").arg(document_->name()),
                     tr("Covey reads past comments, but cannot write them back. To keep them, save to another file."),
                     {{tr("Save As…"), [this, then] { saveAsThen(then); }},
                      {tr("Cancel"), {}},
                      {tr("Drop Comments"), [this, then] { saveTo(document_->path(), then); }}});
    } else {
        saveTo(document_->path(), then);
    }
}

void FileActions::saveAsThen(const Then& then) {
    const QString suggested = document_->path().isEmpty() ? document_->name() + ".covey.json" : document_->path();
    chooseWhereToSaveScene(*this, suggested, [this, then](const QString& path) { saveTo(path, then); });
}

void FileActions::saveTo(const QString& path, const Then& then) {
    if (const std::optional<Problem> failure = document_->save(path)) {
        prompt_->report(tr("“%1” was not saved").arg(sceneNameOf(path)), {*failure});
        return;
    }
    emit saved();
    if (then) then();
}

}  // namespace covey
