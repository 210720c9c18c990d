#include "app/editor/document/file_drops.h"

#include <QDir>
#include <QFileInfo>
#include <QFutureWatcher>
#include <QImageReader>
#include <QStandardPaths>
#include <QtConcurrentRun>

#include "app/editor/editor.h"
#include "app/files/emitter_import.h"
#include "app/files/models/model_files.h"
#include "app/files/whole_file.h"
#include "core/edit/reimport.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

bool hasComponent(const Scene& scene, const std::string& path) {
    const Result<Value> component = fieldValue(scene, path);
    return component && component->isObject();
}

QString fileNameOf(const QString& path) { return QFileInfo(path).fileName(); }

}  // namespace

FileDrops::~FileDrops() {
    conversion_.cancel();
    conversion_.waitForFinished();
}

void FileDrops::take(const QString& path, std::optional<QPointF> droppedAt) {
    const QPointF at = droppedAt.value_or(QRectF({}, editor_->playback()->camera()->size()).center());
    if (path.isEmpty())
        emit notified(tr("Only files on this computer can be dropped here."));
    else if (path.endsWith(".json", Qt::CaseInsensitive))
        editor_->files()->open(path);
    else if (isModelFile(path))
        openModel(path, [this, at, under = droppedAt ? editor_->viewport()->entityAt(at).toStdString() : ""](
                            const ModelSource& model) { takeModel(model, at, under); });
    else if (QImageReader::imageFormat(path).isEmpty())
        importEmitter(path, at);
    else
        giveImage(path);
}

void FileDrops::giveImage(const QString& path) {
    Document& document = *editor_->document();
    const std::string& id = editor_->selection()->get().entity;
    if (hasComponent(document.scene(), id + ".cloth"))
        document.apply(tr("Change Image"), withField(document.scene(), id + ".cloth.image", Value(path.toStdString())));
    else if (hasComponent(document.scene(), id + ".emitter"))
        document.apply(tr("Change Sprite"),
                       withField(document.scene(), id + ".emitter.sprite", Value(path.toStdString())));
    else
        emit notified(tr("To use an image, first select an emitter or a cloth."));
}

void FileDrops::importEmitter(const QString& path, QPointF at) {
    const Result<Scene> imported = importEmitterFile(path);
    if (!imported) {
        reportFailure(path, imported.problems());
        return;
    }
    editor_->viewport()->stamp(*imported);
    editor_->viewport()->drop(at);
    tellOfLosses(path, imported.problems());
}

void FileDrops::openModel(const QString& path, const std::function<void(const ModelSource&)>& use) {
    // A scene that has no file yet has no folder, so the converted file goes beside its source.
    const QString& scenePath = editor_->document()->path();
    QString folder = QFileInfo(scenePath.isEmpty() ? path : scenePath).absolutePath();
    if (scenePath.isEmpty() && !QFileInfo(folder).isWritable()) {
        folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Covey/models";
        QDir().mkpath(folder);
    }
    const auto conclude = [=, this](const Result<ModelSource>& model) {
        model ? use(*model) : reportFailure(path, model.problems());
    };
    if (!ModelSource::needsConversion(path)) {
        conclude(ModelSource::open(path, folder, command_));
        return;
    }

    Prompt* prompt = editor_->prompt();
    prompt->ask(tr("Converting “%1”…").arg(fileNameOf(path)), tr("A large model can take minutes."),
                {{tr("Cancel"), {}}});
    conversion_ = QtConcurrent::run([path, folder, command = command_](QPromise<Result<ModelSource>>& promise) {
        promise.addResult(ModelSource::open(path, folder, command, [&] { return promise.isCanceled(); }));
    });
    auto* watcher = new QFutureWatcher<Result<ModelSource>>(this);  // NOLINT(cppcoreguidelines-owning-memory)
    // Whatever closes or replaces the prompt cancels it.
    connect(prompt, &Prompt::changed, watcher, &QFutureWatcherBase::cancel);
    connect(watcher, &QFutureWatcherBase::finished, this, [=, this] {
        watcher->deleteLater();
        if (watcher->isCanceled()) return;
        const Result<ModelSource> model = watcher->result();
        conversion_ = {};
        prompt->dismiss();
        conclude(model);
    });
    watcher->setFuture(conversion_);
}

void FileDrops::reportFailure(const QString& path, const Problems& problems) {
    editor_->prompt()->report(tr("“%1” cannot be imported").arg(fileNameOf(path)), problems);
}

bool FileDrops::commit(const ModelSource& model, const Problems& problems) {
    const std::optional<Problem> failure = firstError(problems) ? *firstError(problems) : model.commit();
    if (failure) reportFailure(model.file(), {*failure});
    return !failure;
}

void FileDrops::chooseModel(const QString& path, const std::function<void(const QString&)>& use) {
    if (!ModelSource::needsConversion(path)) {
        use(path);
        return;
    }
    openModel(path, [=, this](const ModelSource& model) {
        if (!commit(model, {})) return;
        use(model.path());
        tellOfLosses(path, model.warnings());
    });
}

void FileDrops::takeModel(const ModelSource& model, QPointF at, const std::string& under) {
    const QString& path = model.file();
    const Result<Scene> imported = model.scene(ModelSource::Use::Scenery);
    const Reimport again{imported ? *imported : Scene(),
                         [file = realPathOf(model.path()),
                          known = std::make_shared<std::map<std::string, bool>>()](const std::string& used) {
                             // It is asked of every entity, and the disk only of each path.
                             const auto [answer, isNew] = known->try_emplace(used);
                             if (isNew)
                                 answer->second = !used.empty() && realPathOf(QString::fromStdString(used)) == file;
                             return answer->second;
                         }};
    const Scene& scene = editor_->document()->scene();
    const bool isScenery = imported && !again.rootsIn(scene).empty();
    // Agents name only the file, so all that they need is a new conversion.
    const bool isStale =
        model.isOutOfDate() && std::ranges::any_of(assetFilesOf(scene, editor_->document()->assets()), again.isItsFile);
    if (!isScenery && !isStale) {
        importModel(model, at, under);
        return;
    }
    const auto update = [=, this] {
        Document& document = *editor_->document();
        if (!commit(model, {})) return;
        const QString name = tr("Update %1").arg(fileNameOf(path));
        if (const auto refusal = isScenery ? document.apply(name, again.appliedTo(document.scene())) : std::nullopt) {
            reportFailure(path, {*refusal});
            return;
        }
        emit notified(tr("Updated %1").arg(fileNameOf(path)));
        tellOfLosses(path, model.warnings());
    };
    editor_->prompt()->ask(
        tr("“%1” is in the scene already").arg(fileNameOf(path)),
        tr("Updating replaces the places, keys, lenses and lights of its parts with those in the file. Names, other "
           "components and entities of your own stay."),
        {{tr("Update"), update}, {tr("Add Again…"), [=, this] { importModel(model, at, under); }}, {tr("Cancel"), {}}});
}

void FileDrops::importModel(const ModelSource& model, QPointF at, const std::string& under) {
    const Scene& scene = editor_->document()->scene();
    const std::string& selected = editor_->selection()->get().entity;
    const auto isAgent = [&](const std::string& id) {
        return hasComponent(scene, id + ".agent") || hasComponent(scene, id + ".spawner");
    };
    const std::string agent = isAgent(under) ? under : selected;
    std::vector<Prompt::Answer> answers{
        {tr("Solid Scenery"), [=, this] { addScenery(model, ModelSource::Use::SolidScenery); }},
        {tr("Scenery"), [=, this] { addScenery(model, ModelSource::Use::Scenery); }},
        {tr("New Flock"), [=, this] { addFlock(model, at); }},
        {tr("Cancel"), {}}};
    if (isAgent(agent))
        answers[2] = {tr("Model of %1").arg(QString::fromStdString(scene.find(agent)->label()).simplified().left(16)),
                      [=, this] { giveModel(model, agent); }};
    // Enter takes what it most likely is.
    if (model.isCreature()) std::rotate(answers.begin(), answers.begin() + 2, answers.begin() + 3);
    editor_->prompt()->ask(tr("What is “%1”?").arg(fileNameOf(model.file())),
                           tr("Scenery keeps its place, cameras, lights and moving parts. Agents cannot pass through "
                              "solid scenery. A flock is many of the model, which walk, fly or swim."),
                           answers);
}

void FileDrops::addScenery(const ModelSource& model, ModelSource::Use use) {
    const Result<Scene> imported = model.scene(use);
    if (!commit(model, imported.problems())) return;
    editor_->actions()->insert(tr("Import %1").arg(fileNameOf(model.file())), *imported);
    tellOfLosses(model.file(), imported.problems());
}

void FileDrops::addFlock(const ModelSource& model, QPointF at) {
    const Result<Scene> imported = model.scene(ModelSource::Use::Agents);
    if (!commit(model, imported.problems())) return;
    editor_->viewport()->stamp({.entities = {imported->entities.front()}});
    editor_->viewport()->drop(at);
    tellOfLosses(model.file(), imported.problems());
}

void FileDrops::giveModel(const ModelSource& model, const std::string& agent) {
    Document& document = *editor_->document();
    // A template that nothing spawns is not in the run, so its fields are read as they are written.
    const auto fieldOf = [&](const char* key) {
        const Result<Value> value = fieldValue(document.scene(), agent + ".agent." + key);
        return value ? *value : Value();
    };
    Agent body;
    if (const Value radius = fieldOf("radius"); radius.isNumber()) body.radius = float(radius.number());
    if (fieldOf("plane") == Value("xz")) body.plane = Plane::Xz;
    const Result<Value> look = model.appearanceFor(body);
    if (!commit(model, look.problems())) return;
    Result<Scene> edited = document.scene();
    const std::string appearance = agent + ".appearance.";
    // What was set for the last model would not suit this one.
    if (const Result<Value> last = fieldValue(*edited, agent + ".appearance.model"); last && !last->text().empty())
        for (const char* key : {"node", "fit", "scale", "clip", "clipSpeed", "hiddenNodes", "tintedMaterial"})
            if (edited) edited = withField(*edited, appearance + key, std::nullopt);
    for (const auto& [key, value] : look->members())
        if (edited) edited = withField(*edited, appearance + key, value);
    if (const std::optional<Problem> refusal = document.apply(tr("Change Model"), edited)) {
        reportFailure(model.file(), {*refusal});
        return;
    }
    editor_->selection()->select(QString::fromStdString(agent + ".appearance.model"));
    tellOfLosses(model.file(), look.problems());
}

void FileDrops::tellOfLosses(const QString& path, const Problems& warnings) {
    QStringList lines;
    for (const Problem& warning : warnings) lines << QString::fromStdString(warning.text());
    if (!lines.isEmpty())
        editor_->prompt()->tell(tr("“%1” was imported, with these notes").arg(fileNameOf(path)), lines.join('\n'));
}

}  // namespace covey
