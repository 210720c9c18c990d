#include "app/editor/timeline/track_curves.h"

#include <ranges>

#include "app/editor/document/document.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/timeline/timeline.h"
#include "core/edit/key_edits.h"
#include "core/schema/fields/codec.h"

namespace covey {
namespace {

int partsOfKey(const Keyframe& key) { return key.value.isText() ? 3 : std::max(int(key.value.items().size()), 1); }

/// `like`, with one of its parts changed.
Value withPartOfKey(const Value& like, int parts, int part, double number) {
    if (parts == 1) return number;
    Numbers numbers = numbersOf(like);
    numbers.at(std::size_t(part)) = like.isText() ? std::clamp(number, 0.0, 1.0) : number;
    if (like.isText()) return encode(Color{float(numbers[0]), float(numbers[1]), float(numbers[2]), float(numbers[3])});
    return Value::Array(numbers.begin(), numbers.begin() + parts);
}

}  // namespace

TrackCurves::TrackCurves(Document& document, Timeline& timeline) : document_(&document), timeline_(&timeline) {
    connect(&timeline, &Timeline::listed, this, &TrackCurves::list);
    connect(&document, &Document::gestureCanceled, this, [this] { isDragCanceled_ = isDragging_; });
}

void TrackCurves::toggle(const QString& path) {
    path_ = path.toStdString() == path_ ? std::string() : path.toStdString();
    list();
}

void TrackCurves::list() {
    animation_ = timeline_->animation();
    const auto found = std::ranges::find_if(animation_.tracks, [&](const Track& track) {
        return !track.keys.empty() && timeline_->owner() + '.' + track.field == path_;
    });
    track_ = found == animation_.tracks.end() ? -1 : int(found - animation_.tracks.begin());
    parts_ = track_ < 0 ? 0 : std::ranges::max(opened().keys | std::views::transform(partsOfKey));
    points_.clear();
    if (track_ >= 0 && !isDragging_) fitRange();
    for (int part = 0; part < parts_; ++part) {
        for (int key = 0; key < std::ssize(opened().keys); ++key) {
            const double value = numbersOf(opened().keys[key].value).at(part);
            points_ << QVariantMap{{"key", key},
                                   {"part", part},
                                   {"time", opened().keys[key].time},
                                   {"value", value},
                                   {"height", (value - least_) / (most_ - least_)}};
        }
    }
    emit changed();
}

void TrackCurves::fitRange() {
    constexpr int samples = 200;
    const KeyCurve curve = animation_.curveOf(opened());
    std::vector<Numbers> values;
    for (int at = 0; at <= samples; ++at) values.push_back(curve.at(opened().keys.back().time * at / samples));
    for (const Keyframe& key : opened().keys) values.push_back(numbersOf(key.value));
    least_ = most_ = values.front()[0];
    for (const Numbers& numbers : values) {
        for (const double number : std::span(numbers).first(std::size_t(parts_))) {
            least_ = std::min(least_, number);
            most_ = std::max(most_, number);
        }
    }
    const double room = most_ > least_ ? 0.15 * (most_ - least_) : std::max(std::abs(most_), 1.0);
    least_ -= room;
    most_ += room;
}

QPolygonF TrackCurves::curve(int part, double start, double span, QSizeF size) const {
    if (part >= parts_ || size.width() < 1) return {};
    const KeyCurve keyed = animation_.curveOf(opened());
    QPolygonF line;
    for (int x = 0; x <= int(size.width()); ++x) {
        const double value = keyed.at(animation_.timeAt(start + span * x / size.width())).at(part);
        line << QPointF(x, (most_ - value) / (most_ - least_) * size.height());
    }
    return line;
}

void TrackCurves::drag(int key, int part, double seconds, double height) {
    isDragging_ = true;
    if (track_ < 0 || key >= std::ssize(opened().keys) || isDragCanceled_) return;
    Keyframes keys = opened().keys;
    timeline_->moveKey(keys, std::size_t(key), seconds);
    const Value was = std::exchange(
        keys[key].value, withPartOfKey(keys[key].value, parts_, part,
                                       steppedNumber(std::lerp(least_, most_, height), 0, (most_ - least_) / 50)));
    if (!document_->preview(tr("Move Key"), withKeys(document_->scene(), path_, keys))) return;
    // The value is past a limit of the field.
    keys[key].value = was;
    document_->preview(tr("Move Key"), withKeys(document_->scene(), path_, keys));
}

void TrackCurves::endDrag() {
    isDragging_ = isDragCanceled_ = false;
    document_->finishGesture();
    list();
}

void TrackCurves::addKey(double seconds) {
    if (const double time = timeline_->snapped(seconds); track_ >= 0 && !keyAt(animation_, opened(), time))
        document_->apply(tr("Add Key"), withKeyToggled(document_->scene(), path_, time));
}

}  // namespace covey
