#include "app/editor/shot/shot_lanes.h"

#include <QLocale>

#include "app/editor/document/document.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/shot/review.h"
#include "app/playback/playback_controller.h"
#include "core/edit/item_edits.h"
#include "core/edit/layer_edits.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

QString labelOfLane(const ResolvedEntity& entity, const std::string& item) {
    return QString::fromStdString(item + " · " + entity.label).simplified();
}

/// A share that is not quite all or none does not read as either.
QString percentOf(double share) {
    const double percent = share > 0 && share < 1 ? std::clamp(100 * share, 0.1, 99.9) : 100 * share;
    return ShotLanes::tr("%1%").arg(QLocale().toString(percent, 'g', 3));
}

QString demandOf(const Check& check) {
    if (check.atLeast >= 1) return ShotLanes::tr("needs all");
    if (check.atMost <= 0) return ShotLanes::tr("needs none");
    if (check.atMost >= 1) return ShotLanes::tr("needs at least %1").arg(percentOf(check.atLeast));
    if (check.atLeast <= 0) return ShotLanes::tr("needs at most %1").arg(percentOf(check.atMost));
    return ShotLanes::tr("needs %1 to %2").arg(percentOf(check.atLeast), percentOf(check.atMost));
}

}  // namespace

ShotLanes::ShotLanes(Document& document, SelectionModel& selection, PlaybackController& playback, const Review& review)
    : document_(&document), selection_(&selection), playback_(&playback), review_(&review) {
    connect(&document, &Document::sceneChanged, this, &ShotLanes::list);
    connect(&review, &Review::changed, this, &ShotLanes::list);
    connect(playback.statistics(), &Statistics::seamsChanged, this, &ShotLanes::list);
    connect(&document, &Document::gestureCanceled, this, [this] { isDragCanceled_ = isDragging_; });
}

ShotLanes::Lane ShotLanes::laneOf(const ResolvedEntity& entity, const Check& check) const {
    const std::string id(entity.sourceId());
    Lane lane{id, id + ".checks.checks." + check.id};
    lane.shown = {{"kind", "check"},
                  {"label", labelOfLane(entity, check.id)},
                  {"muted", check.muted},
                  {"from", check.from},
                  {"to", check.to.value_or(document_->resolved()->settings.duration)},
                  {"text", check.muted ? QString() : tr("Checking…")}};
    const std::optional<CheckReport>& report = review_->report();
    if (!report) return lane;
    const auto result = std::ranges::find_if(
        report->checks, [&](const CheckResult& one) { return one.entity == entity.id && one.id == check.id; });
    if (result == report->checks.end()) return lane;
    lane.shown["verdict"] = result->passed ? "passed" : "failed";
    lane.shown["text"] =
        (result->passed ? tr("Passes: %1, %2") : tr("Fails: %1, %2")).arg(percentOf(result->share), demandOf(check));
    if (result->passed) return lane;
    lane.shown["failedAt"] = lane.moment.emplace(result->failedAt);
    lane.members = result->culprits;
    return lane;
}

ShotLanes::Lane ShotLanes::laneOf(const ResolvedEntity& entity, const Layer& layer) const {
    const std::string id(entity.sourceId());
    Lane lane{id, id + ".layers.layers." + layer.id, membersOfLayer(layer)};
    const QLocale locale;
    QStringList words{lane.members.size() == 1
                          ? tr("1 member")
                          : tr("%1 members").arg(locale.toString(qulonglong{lane.members.size()}))};
    if (layer.offset != Vec3(0)) words << tr("moved %1 m").arg(locale.toString(glm::length(layer.offset), 'g', 3));
    if (layer.delay != 0) words << tr("delayed %1 s").arg(locale.toString(layer.delay, 'g', 3));
    if (layer.scale != 1) words << tr("scaled %1×").arg(locale.toString(layer.scale, 'g', 3));
    if (layer.hide) words << tr("hidden");
    lane.shown = {{"kind", "layer"},
                  {"label", labelOfLane(entity, layer.id)},
                  {"muted", layer.muted},
                  {"from", layer.from.value_or(0)},
                  {"to", layer.to.value_or(document_->resolved()->settings.duration)},
                  {"easeIn", layer.from ? layer.easeSeconds() : 0},
                  {"easeOut", layer.to ? layer.easeSeconds() : 0},
                  {"text", words.join(", ")}};
    return lane;
}

void ShotLanes::list() {
    const ResolvedScene& scene = *document_->resolved();
    lanes_.clear();
    for (const ResolvedEntity& entity : scene.entities) {
        if (const std::optional<Checks>& checks = entity->checks)
            for (const Check& check : checks->checks) lanes_.push_back(laneOf(entity, check));
        if (const std::optional<Layers>& layers = entity->layers)
            for (const Layer& layer : layers->layers) lanes_.push_back(laneOf(entity, layer));
    }
    for (const LoopSeam& seam : playback_->statistics()->seams())
        if (const std::optional<EntityIndex> entity = scene.find(seam.entity); entity && scene.settings.loops())
            lanes_.push_back({.shown = {{"kind", "seam"},
                                        {"label", labelOfLane(scene.entities[*entity], tr("Loop").toStdString())},
                                        {"from", 0},
                                        {"to", scene.settings.duration},
                                        {"text", tr("Closed with %1").arg(QString::fromStdString(seam.text()))}}});
    QVariantList shown;
    for (const Lane& lane : lanes_) shown << lane.shown;
    if (std::exchange(shown_, shown) != shown) emit changed();
}

void ShotLanes::choose(int lane) {
    const Lane chosen = lanes_.at(std::size_t(lane));
    selection_->set({.entity = chosen.entity, .members = chosen.members});
    selection_->select(QString::fromStdString(chosen.path.empty() ? "settings.loop" : chosen.path));
    if (!chosen.moment) return;
    playback_->pause();
    playback_->seek(*chosen.moment);
}

void ShotLanes::dragEnd(int lane, const QString& end, double seconds) {
    isDragging_ = true;
    if (isDragCanceled_) return;
    const Lane& held = lanes_.at(std::size_t(lane));
    const double other = held.shown[end == "from" ? "to" : "from"].toDouble();
    const double time = std::round((end == "from" ? std::min(seconds, other) : std::max(seconds, other)) * 1e4) / 1e4;
    document_->preview(tr("Change Range"),
                       withField(document_->scene(), held.path + '.' + end.toStdString(), Value(time)));
}

void ShotLanes::endDrag() {
    isDragging_ = isDragCanceled_ = false;
    document_->finishGesture();
}

QVariantList ShotLanes::changesOf(int lane) const {
    const Lane& one = lanes_.at(std::size_t(lane));
    const auto option = [](const QString& key, const QString& label) {
        return QVariantMap{{"key", key}, {"label", label}};
    };
    if (one.path.empty()) return {};
    QVariantList options{option("mute", one.shown["muted"].toBool() ? tr("Unmute") : tr("Mute")),
                         option("remove", tr("Remove"))};
    const Selection& selected = selection_->get();
    if (one.shown["kind"] == "layer" && selected.entity == one.entity && !selected.members.empty() &&
        selected.members != one.members)
        options << option("assign", tr("Use the selected members"));
    return options;
}

void ShotLanes::change(int lane, const QString& key) {
    const Lane one = lanes_.at(std::size_t(lane));
    const Scene& scene = document_->scene();
    const bool isMuted = one.shown["muted"].toBool();
    if (key == "mute")
        apply(isMuted ? tr("Unmute") : tr("Mute"), withField(scene, one.path + ".muted", Value(!isMuted)));
    if (key == "remove") apply(tr("Remove"), withoutItem(scene, one.path));
    if (key == "assign") apply(tr("Change Members"), withLayerMembers(scene, one.path, selection_->get().members));
}

void ShotLanes::apply(const QString& name, Result<Scene> edited) {
    if (const std::optional<Problem> refusal = document_->apply(name, std::move(edited))) emit refused(*refusal);
}

}  // namespace covey
