#include "core/edit/key_edits.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/record_reader.h"

namespace covey {
namespace {

/// A field, and the animation of its entity.
struct KeyedPath {
    KeyedPath(const Scene& scene, const std::string& path)
        : id(path.substr(0, path.find('.'))),
          field(path.substr(std::min(id.size() + 1, path.size()))),
          animation(animationOf(scene, id)) {}

    const Track* track() const { return animation.find(field); }

    std::string id;
    std::string field;
    Animation animation;
};

Keyframes withKeySet(const KeyedPath& path, const Value& value, double time) {
    Keyframes keys = path.track() ? path.track()->keys : Keyframes();
    if (const std::optional<std::size_t> key = path.track() ? keyAt(path.animation, *path.track(), time) : std::nullopt)
        keys[*key].value = value;
    else
        keys.push_back({std::round(time * 1e4) / 1e4, value});
    return keys;
}

}  // namespace

Animation animationOf(const Scene& scene, const std::string& id) {
    const Result<Value> written = fieldValue(scene, id + ".animation");
    Problems ignored;
    return written && written->isObject() ? RecordReader({}, ignored).read<Animation>(*written) : Animation{};
}

std::optional<std::size_t> keyAt(const Animation& animation, const Track& track, double time) {
    const auto found = std::ranges::find_if(
        track.keys, [&](const Keyframe& key) { return std::abs(key.time - animation.timeAt(time)) < 1e-3; });
    return found == track.keys.end() ? std::nullopt : std::optional(std::size_t(found - track.keys.begin()));
}

Value valueOfTrack(const Animation& animation, const Track& track, double time) {
    if (const std::optional<std::size_t> key = keyAt(animation, track, time)) return track.keys[*key].value;
    Value value = animation.curveOf(track).valueAt(animation.timeAt(time));
    const auto shortened = [](const Value& number) { return std::round(number.number() * 1000) / 1000; };
    for (std::size_t part = 0; part < value.items().size(); ++part)
        value.editItems()[part] = shortened(value.items()[part]);
    return value.isNumber() ? shortened(value) : value;
}

Result<Value> valueAtTime(const Scene& scene, const std::string& path, double time) {
    const KeyedPath keyed(scene, path);
    return keyed.track() ? valueOfTrack(keyed.animation, *keyed.track(), time) : fieldValue(scene, path);
}

Result<Scene> withValueAtTime(Scene scene, const std::string& path, const Value& value, double time) {
    const KeyedPath keyed(scene, path);
    return keyed.track() ? withKeys(std::move(scene), path, withKeySet(keyed, value, time))
                         : withField(std::move(scene), path, value);
}

Result<Scene> withKeyToggled(Scene scene, const std::string& path, double time) {
    const KeyedPath keyed(scene, path);
    if (const std::optional<std::size_t> key =
            keyed.track() ? keyAt(keyed.animation, *keyed.track(), time) : std::nullopt) {
        Keyframes keys = keyed.track()->keys;
        keys.erase(keys.begin() + std::ptrdiff_t(*key));
        return withKeys(std::move(scene), path, keys);
    }
    const Result<Value> value = valueAtTime(scene, path, time);
    if (!value) return value.problems();
    if (value->isNull() || value->text().starts_with('$')) return Problem{path, "a key needs a number; type one first"};
    return withKeys(std::move(scene), path, withKeySet(keyed, *value, time));
}

Result<Scene> withKeys(Scene scene, const std::string& path, Keyframes keys) {
    const KeyedPath keyed(scene, path);
    const std::vector<Track>& tracks = keyed.animation.tracks;
    const auto position = std::ranges::find(tracks, keyed.field, &Track::field) - tracks.begin();
    const std::string track = fmt::format("{}.animation.tracks.{}", keyed.id, position);
    if (keys.empty() && tracks.size() == 1)
        return keyed.id == settingsId ? withField(std::move(scene), keyed.id + ".animation", std::nullopt)
                                      : withoutComponent(scene, keyed.id, "animation");
    if (keys.empty()) return withField(std::move(scene), track, std::nullopt);
    std::ranges::stable_sort(keys, {}, &Keyframe::time);
    if (position < std::ssize(tracks)) return withField(std::move(scene), track + ".keys", encode(keys));
    return withField(std::move(scene), track, Value::Object{{"field", keyed.field}, {"keys", encode(keys)}});
}

}  // namespace covey
