#include "app/editor/document/document.h"

#include <utility>

#include <QFileInfo>

#include "app/files/images/images.h"
#include "app/files/scene_file.h"
#include "app/files/used_files.h"
#include "app/files/whole_file.h"
#include "core/edit/scene_change.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_reader.h"

namespace covey {
namespace {

/// A file that is too large to open is not read just to be refused.
std::string digestOfScene(const QString& path) {
    return QFileInfo(path).size() > maxFileBytes ? "too large" : digestOfFile(path);
}

}  // namespace

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const Gesture& gesture)
        : QUndoCommand(gesture.name), document_(&document), change_(gesture.before, document.scene_) {}

    void undo() override { swap(); }
    void redo() override {
        // The stack redoes a step as it is pushed, when the edit has been made already.
        if (std::exchange(isPushed_, true)) swap();
    }

private:
    void swap() {
        change_.swapWith(document_->scene_);
        document_->refresh();
        emit document_->sceneChanged();
    }

    Document* document_;
    SceneChange change_;
    bool isPushed_ = false;
};

Document::Document() {
    refresh();
    connect(this, &Document::matchedFile, this, [this] { saved_ = scene_; });
    connect(&history_, &QUndoStack::indexChanged, this, &Document::stateChanged);
}

// The stack signals as it is destroyed.
Document::~Document() { history_.disconnect(this); }

std::optional<Problem> Document::apply(const QString& name, Result<Scene> edited) {
    finishGesture();
    std::optional<Problem> refusal = preview(name, std::move(edited));
    finishGesture();
    return refusal;
}

std::optional<Problem> Document::preview(const QString& name, Result<Scene> edited) {
    if (!edited) return edited.problems().front();
    if (*edited == scene_) return std::nullopt;
    const auto resolved = resolve(*edited, &cache_);
    if (!resolved) return *firstError(resolved.problems());
    if (!gesture_) gesture_ = {name, std::move(scene_)};
    scene_ = std::move(*edited);
    keep(resolved);
    emit sceneChanged();
    return std::nullopt;
}

void Document::finishGesture() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    if (gesture && gesture->before != scene_) history_.push(new Step(*this, *gesture));
}

bool Document::cancelGesture() {
    if (!gesture_) return false;
    scene_ = std::move(gesture_->before);
    gesture_.reset();
    refresh();
    emit gestureCanceled();
    emit sceneChanged();
    return true;
}

void Document::undo() {
    if (!cancelGesture()) history_.undo();
}

void Document::redo() {
    if (!cancelGesture()) history_.redo();
}

void Document::clear() { replace({}, {}, {}); }

Problems Document::open(const QString& path) {
    // First, so that a change between the two reads counts as one that the document lacks.
    std::string digest = digestOfScene(path);
    Result<LoadedScene> loaded = loadSceneFile(path, assets_);
    if (loaded) replace(canonicalScene(loaded->scene), QFileInfo(path).absoluteFilePath(), std::move(digest));
    return loaded.problems();
}

std::optional<Problem> Document::save(const QString& path) {
    finishGesture();
    if (std::optional<Problem> refusal = UsedFiles(scene_, *assets_).refusalOf(path)) return refusal;
    if (std::optional<Problem> failure = saveSceneFile(scene_, path)) return failure;
    path_ = path;
    fileDigest_ = digestOfScene(path);
    history_.setClean();
    emit saved();
    emit matchedFile();
    emit stateChanged();
    return std::nullopt;
}

void Document::recover(Scene scene, const QString& path, std::string fileDigest) {
    replace(std::move(scene), path, std::move(fileDigest));
    markUnsaved();
}

Problems Document::reload() {
    std::string digest = digestOfScene(path_);
    const Result<LoadedScene> loaded = loadSceneFile(path_, assets_);
    if (!loaded) return loaded.problems();
    apply(tr("Reload"), canonicalScene(loaded->scene));
    fileDigest_ = std::move(digest);
    history_.setClean();
    emit matchedFile();
    emit stateChanged();
    return loaded.problems();
}

void Document::markUnsaved() {
    history_.resetClean();
    emit stateChanged();
}

void Document::allowReplacingFile() { fileDigest_ = digestOfScene(path()); }

bool Document::hasFileChanged() const { return QFileInfo(path()).isFile() && digestOfScene(path()) != fileDigest_; }

bool Document::hasComments() const {
    const Result<std::string> text = QFileInfo(path()).isFile() ? readWholeFile(path(), "a scene file") : Problem{};
    return text && hasJsonComments(*text);
}

QString Document::name() const { return path_.isEmpty() ? tr("Untitled") : sceneNameOf(path_); }

void Document::replace(Scene scene, const QString& path, std::string fileDigest) {
    cancelGesture();
    scene_ = std::move(scene);
    path_ = path;
    fileDigest_ = std::move(fileDigest);
    history_.clear();
    refresh();
    emit matchedFile();
    emit replaced();
    emit sceneChanged();
    emit stateChanged();
}

void Document::reloadAssets() {
    refresh();
    emit sceneChanged();
    emit assetsReloaded();
}

void Document::refresh() { keep(resolve(scene_, &cache_)); }

void Document::keep(const Result<std::shared_ptr<const ResolvedScene>>& resolved) {
    resolved_ = *resolved;
    warnings_ = resolved.problems();
    for (const Problem& missing : missingAssets(scene_, *resolved_, *assets_)) warnings_.push_back(missing);
}

}  // namespace covey
