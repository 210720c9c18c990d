#include "app/editor/outliner/preset_shelf.h"

#include <QRegularExpression>
#include <QUrl>
#include "app/editor/document/document.h"
#include "app/editor/document/user_folder.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/viewport/viewport.h"
#include "app/files/scene_file.h"
#include "app/shell/prompt.h"
#include "core/edit/clipboard.h"
#include "core/edit/transform_edits.h"

namespace covey {
namespace {

QString pictureBeside(const QString& path) { return QFileInfo(path).dir().filePath(sceneNameOf(path) + ".jpg"); }

}  // namespace

PresetShelf::PresetShelf(const Document& document, const SelectionModel& selection, Viewport& viewport, Prompt& prompt)
    : document_(&document),
      selection_(&selection),
      viewport_(&viewport),
      prompt_(&prompt),
      folder_(userFolder("presets")) {
    list();
}

void PresetShelf::list() {
    presets_.clear();
    for (const QFileInfo& file : folder_.entryInfoList({"*.covey.json"}, QDir::Files, QDir::Name)) {
        const QString picture = pictureBeside(file.filePath());
        presets_ << QVariantMap{{"path", file.filePath()},
                                {"label", sceneNameOf(file.filePath())},
                                {"isOwn", true},
                                {"picture", QFileInfo::exists(picture) ? QUrl::fromLocalFile(picture) : QUrl()}};
    }
    for (const bool ofEffects : {false, true})
        for (const QFileInfo& file : QDir(":/covey/presets").entryInfoList())
            if (const Result<LoadedScene> preset = loadSceneFile(file.filePath());
                preset && preset->scene.entities.front().components()["emitter"].isObject() == ofEffects)
                presets_ << QVariantMap{{"path", file.filePath()},
                                        {"label", titleOfBuiltIn(file.filePath())},
                                        {"isOwn", false},
                                        {"picture", pictureOfBuiltIn(file.filePath())}};
    emit changed();
}

void PresetShelf::pickUp(const QString& path) {
    Result<LoadedScene> preset = loadSceneFile(path);
    if (!preset) {
        prompt_->reportUnopened(path, preset.problems());
        return;
    }
    // What has this tag is there only for the preset's picture.
    std::erase_if(preset->scene.entities, [](const Entity& entity) {
        return std::ranges::count(entity.json()["tags"].items(), Value("picture")) > 0;
    });
    if (!preset->scene.entities.empty()) viewport_->stamp(preset->scene);
}

void PresetShelf::saveSelection(const QVariant& picture) {
    const ResolvedScene& resolved = *document_->resolved();
    const Entity* first = document_->scene().find(selection_->get().entity);
    if (!first) return;
    const std::optional<EntityIndex> index = resolved.find(first->id());
    const Vec3 origin = index ? resolved.entities[*index]->transform.value_or(Transform{}).position : Vec3(0);
    const Scene clipboard = clipboardOf(document_->scene(), selection_->get().ids());
    // Pasted into an empty scene, it loses its references to what stays behind.
    Result<Pasted> preset = pastedAt({}, clipboard, -origin);

    const QString name = QString::fromStdString(first->label())
                             .replace(QRegularExpression(R"([\\/:*?"<>|.\s]+)"), " ")
                             .trimmed()
                             .left(60);
    QString path = folder_.filePath((name.isEmpty() ? tr("Preset") : name) + ".covey.json");
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder_.filePath(QString("%1 %2.covey.json").arg(name).arg(number));
    folder_.mkpath(".");
    Problems problems = preset ? resolve(preset->scene).problems() : preset.problems();
    if (!firstError(problems)) {
        preset->scene.unknownKeys = clipboard.unknownKeys;
        if (const std::optional<Problem> failure = saveSceneFile(preset->scene, path)) problems = {*failure};
    }
    if (firstError(problems)) {
        prompt_->report(tr("The preset was not saved"), problems);
        return;
    }
    picture.value<QImage>()
        .scaled(300, 200, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation)
        .save(pictureBeside(path));
    list();
}

void PresetShelf::remove(const QString& path) {
    prompt_->ask(tr("Delete the preset “%1”?").arg(sceneNameOf(path)),
                 tr("Scenes that it was put in keep their copies."),
                 {{tr("Delete"),
                   [this, path] {
                       if (QFile::remove(path)) QFile::remove(pictureBeside(path));
                       list();
                   }},
                  {tr("Cancel"), {}}});
}

}  // namespace covey
