#include "app/editor/document/file_drops.h"

#include <QFileInfo>
#include <QImageReader>

#include "app/editor/editor.h"
#include "app/files/emitter_import.h"
#include "app/files/model_files.h"
#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/edit/new_entities.h"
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

void FileDrops::take(const QString& path, std::optional<QPointF> droppedAt) {
    const QPointF at = droppedAt.value_or(QRectF({}, editor_->playback()->camera()->size()).center());
    if (path.isEmpty())
        emit notified(tr("Only files on this computer can be dropped here."));
    else if (path.endsWith(".json", Qt::CaseInsensitive))
        editor_->files()->open(path);
    else if (isModelFile(path))
        takeModel(path, at, droppedAt ? editor_->viewport()->entityAt(at).toStdString() : "");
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
        editor_->prompt()->report(tr("“%1” cannot be imported").arg(fileNameOf(path)), imported.problems());
        return;
    }
    editor_->viewport()->stamp(*imported);
    editor_->viewport()->drop(at);
    tellOfLosses(path, imported.problems());
}

void FileDrops::takeModel(const QString& path, QPointF at, const std::string& under) {
    const Loaded<Model> model = modelFile(editor_->document()->assets(), path.toStdString());
    if (!model) {
        editor_->prompt()->report(tr("“%1” cannot be imported").arg(fileNameOf(path)), model.problems());
        return;
    }
    const Result<Scene> imported = importModelFile(path, false);
    const Reimport again{
        imported ? *imported : Scene(),
        [file = realPathOf(path), known = std::make_shared<std::map<std::string, bool>>()](const std::string& used) {
            // It is asked of every entity, and the disk only of each path.
            const auto [answer, isNew] = known->try_emplace(used);
            if (isNew) answer->second = !used.empty() && realPathOf(QString::fromStdString(used)) == file;
            return answer->second;
        }};
    if (!imported || again.rootsIn(editor_->document()->scene()).empty()) {
        importModel(path, at, under);
        return;
    }
    const auto update = [=, this] {
        Document& document = *editor_->document();
        if (const auto refusal =
                document.apply(tr("Update %1").arg(fileNameOf(path)), again.appliedTo(document.scene())))
            editor_->prompt()->report(tr("“%1” cannot be imported").arg(fileNameOf(path)), {*refusal});
        else
            emit notified(tr("Updated %1").arg(fileNameOf(path)));
    };
    editor_->prompt()->ask(
        tr("“%1” is in the scene already").arg(fileNameOf(path)),
        tr("Updating replaces the places, keys and lenses of its parts with those in the file. Names, other components "
           "and entities of your own stay."),
        {{tr("Update"), update}, {tr("Add Again…"), [=, this] { importModel(path, at, under); }}, {tr("Cancel"), {}}});
}

void FileDrops::importModel(const QString& path, QPointF at, const std::string& under) {
    Document& document = *editor_->document();
    const std::string& selected = editor_->selection()->get().entity;
    const auto isAgent = [&](const std::string& id) {
        return hasComponent(document.scene(), id + ".agent") || hasComponent(document.scene(), id + ".spawner");
    };
    const std::string agent = isAgent(under) ? under : selected;
    std::vector<Prompt::Answer> answers{{tr("Solid Scenery"), [=, this] { addScenery(path, true); }},
                                        {tr("Scenery"), [=, this] { addScenery(path, false); }},
                                        {tr("New Flock"), [=, this] { addFlock(path, at); }},
                                        {tr("Cancel"), {}}};
    if (isAgent(agent))
        answers[2] = {
            tr("Model of %1").arg(QString::fromStdString(document.scene().find(agent)->label()).simplified().left(16)),
            [=, this, &document] {
                document.apply(tr("Change Model"),
                               withField(document.scene(), agent + ".appearance.model", Value(path.toStdString())));
                editor_->selection()->select(QString::fromStdString(agent + ".appearance.model"));
            }};
    editor_->prompt()->ask(
        tr("What is “%1”?").arg(fileNameOf(path)),
        tr("Scenery keeps its place, its cameras and its moving parts. Agents cannot pass through solid scenery."),
        answers);
}

void FileDrops::addScenery(const QString& path, bool isSolid) {
    const Result<Scene> imported = importModelFile(path, isSolid);
    if (!imported) {
        editor_->prompt()->report(tr("“%1” cannot be imported").arg(fileNameOf(path)), imported.problems());
        return;
    }
    editor_->actions()->insert(tr("Import %1").arg(fileNameOf(path)), *imported);
    tellOfLosses(path, imported.problems());
}

void FileDrops::addFlock(const QString& path, QPointF at) {
    Value flock = newFlock({}, Vec3(0)).json();
    flock.edit("name") = QFileInfo(path).completeBaseName().toStdString();
    flock.edit("components").edit("appearance") = Value::Object{{"model", path.toStdString()}};
    editor_->viewport()->stamp({.entities = {Entity(flock)}});
    editor_->viewport()->drop(at);
}

void FileDrops::tellOfLosses(const QString& path, const Problems& warnings) {
    QStringList lines;
    for (const Problem& warning : warnings) lines << QString::fromStdString(warning.text());
    if (!lines.isEmpty())
        editor_->prompt()->tell(tr("Not all of “%1” was carried over").arg(fileNameOf(path)), lines.join('\n'));
}

}  // namespace covey
