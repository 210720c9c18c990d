#include "app/editor/shot/take_lock.h"

#include <QLocale>

#include "app/editor/document/document.h"
#include "app/editor/document/user_folder.h"
#include "app/editor/outliner/selection_model.h"
#include "core/cache/cache_format.h"
#include "core/edit/layer_edits.h"
#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"

namespace covey {

TakeLock::TakeLock(Document& document, const SelectionModel& selection, PlaybackController& playback, Prompt& prompt)
    : document_(&document), selection_(&selection), playback_(&playback), prompt_(&prompt), exporter_(prompt) {
    connect(&document, &Document::sceneChanged, this, &TakeLock::changed);
    connect(&selection, &SelectionModel::changed, this, &TakeLock::changed);
    connect(&exporter_, &Exporter::finished, this, &TakeLock::conclude);
}

std::vector<std::string> TakeLock::selected(bool isLocked) const {
    const ResolvedScene& scene = *document_->resolved();
    std::vector<std::string> ids = selection_->get().ids();
    std::erase_if(ids, [&](const std::string& id) {
        const std::optional<EntityIndex> index = scene.find(id);
        return !index || !scene.entities[*index]->hasMembers() || scene.entities[*index].isLocked() != isLocked;
    });
    return ids;
}

QString TakeLock::newPathFor(const std::string& id) const {
    const QDir folder = document_->path().isEmpty()
                            ? userFolder("takes")
                            : QDir(QFileInfo(document_->path()).absoluteDir().filePath("takes"));
    const QString stem =
        document_->name() + '-' + QString::fromStdString(idStemOf(document_->scene().find(id)->label()));
    for (int number = 1;; ++number)
        if (const QString name = stem + '-' + QString::number(number) + extensionOf(ExportKind::Cache);
            !folder.exists(name))
            return folder.filePath(name);
}

void TakeLock::lock() {
    const std::vector<std::string> ids = selected(false);
    if (ids.empty() || exporter_.isRunning()) return;
    const Result<Scene> plain = withoutRetouching(document_->scene(), ids);
    const auto resolved = plain ? resolve(*plain) : plain.problems();
    const Problems problems = resolved ? promoted(document_->warnings(), Severity::Mistake) : resolved.problems();
    if (firstError(problems)) {
        prompt_->report(tr("The scene would not run as it is meant to, so the take is not locked"), problems);
        return;
    }
    Settings settings = (*resolved)->settings;
    settings.exportFormat = ExportKind::Cache;
    // Others react to it in the pre-roll too. A loop repeats before its start as well.
    const BakeRange range{settings.loops() ? 0 : settings.firstTick(), settings.lastTick()};
    const Exporter::Order order{.scene = {*plain, *resolved, false, document_->loaded().assets},
                                .source = document_->path(),
                                .settings = settings,
                                .path = newPathFor(ids.front()),
                                .range = range,
                                .only = EntityFilter{ids, true}};
    double bytes = 0;
    for (const ResolvedEntity& entity : (*resolved)->entities)
        if (std::ranges::count(ids, entity.id) > 0)
            bytes += double(entity->members()) * double(range.last - range.from + 1) * sizeof(MemberRow);
    if (bytes < 1e9)
        start(order);
    else
        prompt_->ask(
            tr("Lock a take of %1?").arg(QLocale().formattedDataSize(qint64(bytes), 1, QLocale::DataSizeSIFormat)),
            tr("It holds each member at each tick. A shorter duration or pre-roll makes it smaller."),
            {{tr("Lock"), [this, order] { start(order); }}, {tr("Cancel"), {}}});
}

void TakeLock::start(const Exporter::Order& order) {
    ids_ = order.only.value_or(EntityFilter()).targets;
    path_ = order.path;
    QFileInfo(path_).dir().mkpath(".");
    exporter_.startAsPlayed(order, *playback_);
}

void TakeLock::conclude(const Result<ExportReport>& result) {
    if (!result) prompt_->report(tr("The take was not locked"), result.problems());
    if (!result || result->isCancelled) return;
    Result<Scene> locked = document_->scene();
    for (const std::string& id : ids_) {
        Value cache = Value::Object{{"file", path_.toStdString()}};
        if (ids_.size() > 1) cache.edit("entity") = id;
        if (locked) locked = withField(*locked, id + ".cache", cache);
        // An instance has members of its own, and must not play those of its template.
        for (const Entity& instance : document_->scene().entities)
            if (locked && instance.basedOn() == id && !instance.components().find("cache") &&
                std::ranges::count(ids_, instance.id()) == 0)
                locked = withoutComponent(*locked, instance.id(), Cache::descriptor().key);
    }
    const std::optional<Problem> refusal = document_->apply(tr("Lock Take"), locked);
    emit notified(refusal ? QString::fromStdString(refusal->text())
                          : tr("Locked the take in %1").arg(QDir::toNativeSeparators(path_)));
}

void TakeLock::unlock() {
    Result<Scene> freed = document_->scene();
    for (const std::string& id : selected(true))
        if (freed) freed = withoutComponent(*freed, id, Cache::descriptor().key);
    if (const std::optional<Problem> refusal = document_->apply(tr("Unlock Take"), freed))
        emit notified(QString::fromStdString(refusal->text()));
}

}  // namespace covey
