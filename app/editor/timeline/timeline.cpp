#include "app/editor/timeline/timeline.h"

#include "app/editor/document/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"
#include "core/edit/key_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"

namespace covey {

Timeline::Timeline(Document& document, const SelectionModel& selection, PlaybackController& playback)
    : document_(&document), selection_(&selection), playback_(&playback) {
    connect(&document, &Document::sceneChanged, this, &Timeline::list);
    connect(&document, &Document::sceneChanged, this, &Timeline::frameRateChanged);
    connect(&selection, &SelectionModel::changed, this, &Timeline::list);
    connect(&document, &Document::gestureCanceled, this, [this] { isDragCanceled_ = isDragging_; });
}

QVariantList Timeline::easings() {
    const std::array labels{tr("Smooth"),  tr("Linear"),   tr("Ease in and out"),
                            tr("Ease in"), tr("Ease out"), tr("Hold")};
    QVariantList options;
    for (std::size_t at = 0; at < labels.size(); ++at)
        options << QVariantMap{{"key", QString::fromUtf8(easingNames.at(at))}, {"label", labels.at(at)}};
    return options;
}

std::string Timeline::owner() const {
    return selection_->get().entity.empty() ? std::string(settingsId) : selection_->get().entity;
}

void Timeline::list() {
    const std::string id = owner();
    const Scene& scene = document_->scene();
    animation_ = animationOf(scene, id);
    const Entity* entity = animation_.tracks.empty() ? nullptr : scene.find(id);
    const Value components = entity ? SceneIndex(scene).components(*entity) : Value();
    QVariantList tracks;
    for (const Track& track : animation_.tracks) {
        QVariantList times;
        for (const Keyframe& key : track.keys) times << key.time;
        tracks << QVariantMap{{"label", titleOfField(components, track.field)},
                              {"path", QString::fromStdString(id + '.' + track.field)},
                              {"times", times}};
    }
    if (std::exchange(tracks_, tracks) != tracks) emit tracksChanged();
    emit listed();
}

double Timeline::sceneRate() const { return document_->resolved()->settings.exportFps; }

void Timeline::setFrameRate(double rate) {
    showsFrames_ = rate > 0;
    if (showsFrames_ && rate != sceneRate())
        document_->apply(tr("Change Frame Rate"), withField(document_->scene(), "settings.exportFps", Value(rate)));
    emit frameRateChanged();
}

void Timeline::seekToTyped(const QString& text) {
    const Result<double> number = numberFromText(text, showsFrames_ ? "f" : "s");
    if (number)
        playback_->seek(*number / (showsFrames_ ? sceneRate() : 1));
    else
        emit refused(number.problems().front());
}

double Timeline::snapped(double seconds) const {
    const double steps = showsFrames_ ? sceneRate() : 20;
    const double tickRate = document_->resolved()->settings.tickRate;
    return std::round(std::round(std::max(seconds, 0.0) * steps) / steps * tickRate) / tickRate;
}

void Timeline::seekToKey(int direction) {
    std::optional<double> nearest;
    for (const Track& track : animation_.tracks)
        for (const Keyframe& key : track.keys)
            if ((key.time - playback_->playhead()) * direction > 0.005 &&
                (!nearest || (key.time - *nearest) * direction < 0))
                nearest = key.time;
    if (nearest) playback_->seek(*nearest);
}

bool Timeline::has(int track, int key) const {
    return track >= 0 && track < std::ssize(animation_.tracks) && key >= 0 &&
           key < std::ssize(animation_.tracks[track].keys);
}

void Timeline::preview(const QString& name, int track, const Keyframes& keys) {
    const std::string path = owner() + '.' + animation_.tracks[track].field;
    if (const std::optional<Problem> refusal = document_->preview(name, withKeys(document_->scene(), path, keys)))
        emit refused(*refusal);
}

void Timeline::moveKey(Keyframes& keys, std::size_t key, double seconds) const {
    const double time = seconds == keys[key].time ? seconds : std::round(snapped(seconds) * 1e4) / 1e4;
    if ((key == 0 || time > keys[key - 1].time) && (key + 1 == keys.size() || time < keys[key + 1].time))
        keys[key].time = time;
}

void Timeline::dragKey(int track, int key, double seconds) {
    isDragging_ = true;
    if (!has(track, key) || isDragCanceled_) return;
    Keyframes keys = animation_.tracks[track].keys;
    moveKey(keys, std::size_t(key), seconds);
    preview(tr("Move Key"), track, keys);
}

void Timeline::endDrag() {
    isDragging_ = isDragCanceled_ = false;
    document_->finishGesture();
}

void Timeline::removeKey(int track, int key) {
    if (!has(track, key)) return;
    Keyframes keys = animation_.tracks[track].keys;
    keys.erase(keys.begin() + key);
    preview(tr("Remove Key"), track, keys);
    endDrag();
}

QString Timeline::easingOf(int track, int key) const {
    return has(track, key) ? QString::fromUtf8(easingNames.at(std::size_t(animation_.tracks[track].keys[key].easing)))
                           : QString();
}

void Timeline::setEasing(int track, int key, const QString& easing) {
    const auto position = std::ranges::find(easingNames, easing.toStdString()) - easingNames.begin();
    if (!has(track, key) || position == std::ssize(easingNames)) return;
    Keyframes keys = animation_.tracks[track].keys;
    keys[key].easing = Easing(position);
    preview(tr("Change Easing"), track, keys);
    endDrag();
}

}  // namespace covey
