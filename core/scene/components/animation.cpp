#include "core/scene/components/animation.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

double Animation::length() const {
    double last = 0;
    for (const Track& track : tracks)
        if (!track.keys.empty()) last = std::max(last, track.keys.back().time);
    return last;
}

KeyCurve Animation::curveOf(const Track& track) const {
    return {track.keys, {track.field == "transform.position", period()}};
}

double Animation::wrapped(double seconds, double period) {
    return period > 0 && seconds > period ? seconds - period * std::floor(seconds / period) : seconds;
}

const Track* Animation::find(std::string_view field) const {
    const auto found = std::ranges::find(tracks, field, &Track::field);
    return found == tracks.end() || found->keys.empty() ? nullptr : &*found;
}

const TypeDescriptor& Track::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Track> fields("track", "Track", "The keys of one field.");
        fields.add(&Track::field, "field", "Field",
                   "The field's path without the entity's id, such as transform.position.");
        fields.add(&Track::keys, "keys", "Keys", "Each key has a time, a value, and the easing to the next key.")
            .unit("s")
            .limits(0, 1e6);
        fields
            .add(&Track::isImported, "imported", "From the model",
                 "An import wrote these keys. Updating the import removes them if the model no longer has them.")
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Animation::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Animation> fields("animation", "Animation", "Changes numbers, vectors and colors over time.");
        fields.add(&Animation::loop, "loop", "Loop", "Repeats the animation after its last key.");
        fields.list(&Animation::tracks, "tracks", "Tracks", "A track for each field that changes.").itemName("track");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
