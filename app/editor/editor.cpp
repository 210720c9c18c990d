#include "app/editor/editor.h"

#include <QPointer>

#include "app/editor/document/mentions.h"
#include "app/editor/document/user_folder.h"
#include "app/shell/file_chooser.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/records/record_reader.h"

namespace covey {

Editor::Editor(const QString& player)
    : autosave_(document_, prompt_, userFolder("recovery")),
      files_(document_, prompt_, player),
      drops_(*this, commandBeside(player)),
      exports_(document_, selection_, playback_, prompt_, viewState_, player) {
    connect(&document_, &Document::replaced, this, [this] { playback_.open(document_.loaded()); });
    connect(&document_, &Document::sceneChanged, this, [this] {
        playback_.edit(document_.loaded());
        listWarnings();
    });
    connect(&document_, &Document::assetsReloaded, &playback_, &PlaybackController::reloadAssets);
    connect(&selection_, &SelectionModel::changed, this, [this] {
        playback_.preview(selection_.get().others.size() < 20 ? selection_.get().ids() : std::vector<std::string>());
    });
    const auto showRefusal = [this](const Problem& problem) { notify(QString::fromStdString(problem.text())); };
    connect(&viewport_, &Viewport::refused, this, showRefusal);
    connect(&timeline_, &Timeline::refused, this, showRefusal);
    connect(&lanes_, &ShotLanes::refused, this, showRefusal);
    connect(&takes_, &TakeSheet::refused, this, showRefusal);
    connect(&takeLock_, &TakeLock::notified, this, &Editor::notify);
    connect(&review_, &Review::changed, this, &Editor::listWarnings);
    connect(&stateGraph_, &StateGraph::refused, this, showRefusal);
    connect(&actions_, &EntityActions::notified, this, &Editor::notify);
    connect(playback_.statistics(), &Statistics::problemsChanged, this, &Editor::listWarnings);
    connect(&drops_, &FileDrops::notified, this, &Editor::notify);
    connect(&exports_, &ExportActions::notified, this, &Editor::notify);
    connect(&files_.diskWatch(), &DiskWatch::noticed, this, &Editor::notify);
    connect(&autosave_, &Autosave::failed, this, [this](const Problem& failure) {
        notify(tr("Autosave failed: %1").arg(QString::fromStdString(failure.text())));
    });
    connect(&playback_, &PlaybackController::playheadChanged, this,
            [this] { inspector_.setTime(playback_.playhead()); });
    connect(&inspector_, &InspectorModel::pickRequested, this, [this](InspectorRow* row) {
        viewport_.pickEntity([row = QPointer(row)](const QString& id) {
            if (row) row->choose(id);
        });
    });
    connect(&inspector_, &InspectorModel::idChanged, this, &Editor::followId);
    inspector_.setModelConverter(std::bind_front(&FileDrops::chooseModel, &drops_));
    connect(&inspector_, &InspectorModel::hearingRequested, this, &Editor::hear);
    connect(&files_, &FileActions::saved, this, [this] { notify(tr("Saved %1").arg(document_.path())); });
    connect(&files_, &FileActions::playerStarted, this, [this] { notify(tr("Starting the player…")); });
    connect(&playback_, &PlaybackController::ranOutOfMemory, this,
            [this] { notify(tr("There is not enough memory to run this scene. Lower a count, or undo.")); });
    connect(playback_.inputRouter(), &InputRouter::inputSaved, this, &Editor::notify);
    connect(playback_.inputRouter(), &InputRouter::inputNotSaved, this,
            [this](const Problem& failure) { prompt_.report(tr("The input was not saved"), {failure}); });
    noticeTimer_.setSingleShot(true);
    noticeTimer_.callOnTimeout(this, [this] { notify({}); });
    playback_.open(document_.loaded());
    playback_.setClothOnGpu(preferences_.number("clothOnGpu", 0) != 0);
    playback_.setQuality(PlaybackController::Quality(std::clamp(preferences_.number("quality", 0), 0.0, 2.0)));
}

void Editor::setQuality(PlaybackController::Quality quality) {
    playback_.setQuality(quality);
    preferences_.setNumber("quality", quality);
}

void Editor::setClothOnGpu(bool isOnGpu) {
    playback_.setClothOnGpu(isOnGpu);
    preferences_.setNumber("clothOnGpu", isOnGpu ? 1 : 0);
}

void Editor::hear(const std::string& entity, std::size_t cue) {
    // From the document, because a template has no place in the run.
    const Result<Value> written = fieldValue(document_.scene(), entity + ".sound");
    if (!written) return;
    Problems ignored;
    playback_.pause();
    playback_.audio()->hear(std::make_shared<const Sound>(RecordReader({}, ignored).read<Sound>(*written)), cue);
    if (playback_.audio()->property("lacksDevice").toBool()) notify(tr("There is no audio device."));
}

void Editor::followId(const std::string& old, const std::string& id) {
    const QString was = QString::fromStdString(old);
    const QString is = QString::fromStdString(id);
    const auto renamed = [&](QStringList ids) {
        std::ranges::replace(ids, was, is);
        return ids;
    };
    selection_.setMasks(renamed(selection_.hidden()), renamed(selection_.locked()));
    selection_.set({id});

    constexpr qsizetype mostListed = 12;
    const QStringList files = filesMentioning(old, document_.path());
    if (files.isEmpty()) {
        notify(
            tr("The scene now says “%1”. Change it too in any code or recorded input that names “%2”.").arg(is, was));
        return;
    }
    prompt_.tell(tr("Other files name “%1”").arg(was),
                 tr("The scene now says “%1” wherever it said “%2”, and moves as it did. These files beside it were "
                    "not changed:\n\n%3")
                     .arg(is, was, files.mid(0, mostListed).join('\n') + (files.size() > mostListed ? "\n…" : "")));
}

void Editor::undo() {
    if (!viewport_.takeBack()) document_.undo();
}

void Editor::deleteSelection() {
    // A click that has missed its member must not cost the whole flock.
    if (viewport_.toolKind() == Viewport::Members && selection_.get().members.empty()) return;
    if (!viewport_.takeBack() && viewport_.toolKind() != Viewport::Path) actions_.remove();
}

bool Editor::choose(const QString& id, int modifiers) {
    if (viewport_.offerToEyedropper(id)) return false;
    if ((modifiers & Qt::ShiftModifier) != 0 && !selection_.entity().isEmpty())
        selection_.set(Selection::of(outliner_.between(selection_.entity(), id)));
    else if ((modifiers & Qt::ControlModifier) != 0 && !id.isEmpty())
        selection_.set(selection_.get().toggled(id.toStdString()));
    else
        selection_.select(id);
    return true;
}

void Editor::cancel() {
    if (playback_.inputRouter()->isDriving())
        playback_.inputRouter()->letGo();
    else if (!playback_.cancelSeek() && !viewport_.cancel())
        selection_.set({});
}

void Editor::addGroup() { add(newEntity(document_.scene(), "Group", {})); }

void Editor::addCamera() { add(newCamera(document_.scene(), playback_.camera()->view())); }

void Editor::addText() {
    const View view = playback_.camera()->view();
    const auto depth = float(playback_.camera()->focusDistance());
    const float yaw = glm::degrees(std::atan2(view.eye.z.x, view.eye.z.z));
    const Value transform = Value::Object{{"position", rounded(view.eye.origin - view.eye.z * depth)},
                                          {"rotation", rounded({0, std::round(yaw), 0})}};
    const Value text = Value::Object{{"value", "Text"}, {"size", std::max(std::round(view.heightAt(depth) / 5), 1.F)}};
    add(newEntity(document_.scene(), "Text", Value::Object{{"transform", transform}, {"text", text}}));
}

void Editor::toggleCameraView() {
    if (!gate_.toggle()) notify(tr("The scene has no camera. Choose Add > Camera at This View."));
}

void Editor::saveInput() {
    playback_.pause();
    playback_.inputRouter()->saveInput(document_.loaded(), document_.savedScene(),
                                       document_.path().isEmpty() ? document_.name() : document_.path());
}

void Editor::chooseImport() {
    chooseFileToImport(*this, document_.path(), [this](const QString& path) { drops_.take(path); });
}

void Editor::dropFile(const QUrl& file, QPointF at) { drops_.take(file.toLocalFile(), at); }

void Editor::add(const Entity& entity) {
    const QString name = tr("Add %1").arg(QString::fromStdString(entity.label()));
    if (const auto refusal = document_.apply(name, withEntity(document_.scene(), entity)))
        notify(QString::fromStdString(refusal->text()));
    selection_.set({entity.id()});
}

void Editor::listWarnings() {
    QVariantList warnings;
    Problems problems = document_.warnings();
    // The review has seen the whole run, and the viewport only the part up to its playhead.
    const std::optional<CheckReport>& reviewed = review_.report();
    for (const Problems& ofRun : {reviewed ? reviewed->problems : Problems(), playback_.statistics()->problems()}) {
        const auto known = std::ssize(problems);
        for (const Problem& problem : ofRun)
            if (std::ranges::count(problems.begin(), problems.begin() + known, problem.where, &Problem::where) == 0)
                problems.push_back(problem);
    }
    for (const Problem& problem : problems)
        warnings << QVariantMap{{"where", QString::fromStdString(problem.where)},
                                {"message", QString::fromStdString(problem.message)}};
    if (warnings == warnings_) return;
    warnings_ = warnings;
    emit warningsChanged();
}

void Editor::notify(const QString& notice) {
    notice_ = notice;
    if (!notice.isEmpty()) noticeTimer_.start(5000);
    emit noticeChanged();
}

}  // namespace covey
